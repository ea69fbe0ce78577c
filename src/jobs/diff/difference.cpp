#include "jobs/diff/difference.h"

#include "base/error.h"
#include "pixel/compare.h"

namespace parallax {
namespace {

// The spans of a row that no ignored region covers.
class Mask {
 public:
  Mask(Size size, std::vector<Box> ignored) : width_(size.width), ignored_(std::move(ignored)) {
    std::ranges::sort(ignored_, {}, [](Box box) { return box.x.begin; });
  }

  const std::vector<Span>& spans(int y) {
    spans_.clear();
    int x = 0;
    for (const Box& box : ignored_) {
      if (y < box.y.begin || y >= box.y.end || box.x.begin >= width_) continue;
      if (box.x.begin > x) spans_.push_back({x, box.x.begin});
      x = std::max(x, box.x.end);
    }
    if (x < width_) spans_.push_back({x, width_});
    return spans_;
  }

  int64_t area(int height) {
    int64_t pixels = 0;
    for (int y = 0; y < height; ++y) {
      for (const Span span : spans(y)) pixels += span.size();
    }
    return pixels;
  }

 private:
  int width_;
  std::vector<Box> ignored_;
  std::vector<Span> spans_;
};

bool is_allowed(const FrameDifference& frame, const Tolerance& tolerance) {
  if (tolerance.min_psnr && frame.psnr < *tolerance.min_psnr) return false;
  if (tolerance.min_psnr && !tolerance.levels && !tolerance.max_pixels) return true;
  return frame.pixels <= tolerance.max_pixels.value_or(0);
}

}  // namespace

FrameDifference compare_frames(int64_t number, FrameRows expected, FrameRows actual,
                               const Tolerance& tolerance) {
  const Size size = expected.size();
  if (size != actual.size()) return {number, FrameDifference::Kind::kSize, size, actual.size()};
  FrameDifference frame{number, FrameDifference::Kind::kNone, size, size};
  Mask mask(size, tolerance.ignored);
  const int64_t area = mask.area(size.height);
  if (area == 0) {
    fail("--ignore covers the whole {}x{} frame, so nothing is left to compare", size.width, size.height);
  }
  if (!expected.file().empty() && expected.file() == actual.file()) return frame;
  expected.skip_shared_profile(actual);

  uint64_t squares = 0;
  for (int y = 0; y < size.height; ++y) {
    const Rgba* a = expected.next_row();
    const Rgba* b = actual.next_row();
    for (const Span span : mask.spans(y)) {
      const RowDifference row =
          compare_rows(a + span.begin, b + span.begin, span.size(), tolerance.levels.value_or(0));
      frame.pixels += row.pixels;
      if (row.pixels > 0) frame.box = hull(frame.box, Box{row.columns, {y, y + 1}}.moved(span.begin, 0));
      frame.most_levels = std::max(frame.most_levels, row.most_levels);
      squares += row.squared_levels;
    }
  }
  if (squares > 0) {
    frame.psnr = 10 * std::log10(255.0 * 255 * 3 * static_cast<double>(area) / static_cast<double>(squares));
  }
  if (!is_allowed(frame, tolerance)) frame.kind = FrameDifference::Kind::kPixels;
  return frame;
}

RgbaImage picture_of_difference(const RgbaImage& expected, const RgbaImage& actual,
                                const Tolerance& tolerance) {
  RgbaImage picture(expected.size());
  Mask mask(expected.size(), tolerance.ignored);
  for (int y = 0; y < picture.height(); ++y) {
    const Rgba* a = expected.row(y);
    const Rgba* b = actual.row(y);
    Rgba* to = picture.row(y);
    for (int x = 0; x < picture.width(); ++x) {
      // Few shades, so that the file is small.
      const auto grey = static_cast<uint8_t>(16 + (a[x].r + 2 * a[x].g + a[x].b) * a[x].a / (255 * 64) * 5);
      to[x] = {grey, grey, static_cast<uint8_t>(grey + 90), 255};
    }
    for (const Span span : mask.spans(y)) {
      for (int x = span.begin; x < span.end; ++x) {
        const int levels = levels_between(a[x], b[x]);
        const auto green = static_cast<uint8_t>(levels < 4    ? 224
                                                : levels < 16 ? 168
                                                : levels < 64 ? 104
                                                              : 32);
        to[x] = levels > tolerance.levels.value_or(0) ? Rgba{255, green, 32, 255}
                                                      : Rgba{to[x].r, to[x].r, to[x].r, 255};
      }
    }
  }
  return picture;
}

}  // namespace parallax
