#include "media/test_frames.h"

#include <cstring>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#include <stb/stb_image.h>

#include "base/error.h"

namespace parallax::test {

Pixel TestFrames::pixel_at(int x, int y, int64_t number) const {
  if (paint) return paint(x, y, number);
  const int a = alpha ? 255 * x / (size_.width - 1) : 255;
  const auto wave = [a](int64_t phase) {
    return static_cast<uint8_t>((30 + std::abs(phase % 380 - 190)) * a / 255);
  };
  const int64_t u = x + 2 * number;
  return {wave(3 * u), wave(2 * u + y), wave(3 * y), static_cast<uint8_t>(a)};
}

void TestFrames::draw(int64_t first, int frames, const SliceTaker& take) const {
  ASSERT_LE(frames, kFramesTogether);
  ASSERT_LE(first + frames, count_);
  constexpr int kRows = 4;
  Image slice({size_.width, kRows});
  for (int top = 0; top < size_.height; top += kRows) {
    const int rows = std::min(kRows, size_.height - top);
    for (int slot = 0; slot < frames; ++slot) {
      if (number(first + slot) == failing_number) fail("cannot draw");
      for (int y = 0; y < rows; ++y) {
        Pixel* row = slice.row(y);
        for (int x = 0; x < size_.width; ++x) row[x] = pixel_at(x, top + y, number(first + slot));
      }
      take(slot, {top, slice.view().part(Box::of({size_.width, rows}))});
    }
  }
  drawn += frames;
}

Difference compare(const RgbaImage& a, const RgbaImage& b) {
  if (a.size() != b.size()) return {255, 255};
  Difference difference;
  const Rgba* p = a.row(0);
  const Rgba* q = b.row(0);
  for (const Rgba* end = p + a.area(); p < end; ++p, ++q) {
    if (p->a == 0 && q->a == 0) continue;
    for (const int step : {p->r - q->r, p->g - q->g, p->b - q->b, p->a - q->a}) {
      difference.most = std::max(difference.most, std::abs(step));
      difference.mean += std::abs(step);
    }
  }
  difference.mean /= 3 * static_cast<double>(a.area());
  return difference;
}

RgbaImage read_with_stb(const fs::path& path) {
  Size size;
  stbi_uc* pixels = stbi_load(path.c_str(), &size.width, &size.height, nullptr, 4);
  if (!pixels) fail("{}: {}", path.string(), stbi_failure_reason());
  RgbaImage image(size);
  std::memcpy(image.row(0), pixels, image.area() * sizeof(Rgba));
  stbi_image_free(pixels);
  return image;
}

}  // namespace parallax::test
