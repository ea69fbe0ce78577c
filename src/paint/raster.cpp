#include "paint/raster.h"

#include <bit>
#include <cstring>
#include <numeric>

#include "base/limits.h"
#include "base/os/interrupt.h"
#include "pixel/convert.h"

namespace parallax {
namespace {

// The source texels under one target texel, and the part of its footprint that they cover.
struct Reach {
  Span texels;
  double from = 0;
  double to = 0;
  double width = 1;

  float weight(int texel) const {
    return static_cast<float>((std::min(to, texel + 1.0) - std::max<double>(from, texel)) / width);
  }
};

// The box filter of pixel/sample.h, for any ratio. Outside the picture is clear.
Reach reach_of(int target, int axis, int size, const Canvas& canvas) {
  const double step = 1 / std::abs(canvas.scale[axis]);
  double centre = (target + 0.5 - canvas.offset[axis]) / canvas.scale[axis];
  double width = keeps_texels_crisp(canvas.filter) ? step : std::max(step, 1.0);
  if (canvas.filter == Filter::kNearest || !canvas.antialias) {
    centre = std::floor(centre) + 0.5;
    width = 1;
  }
  const double from = std::clamp<double>(centre - width / 2, 0, size);
  const double to = std::clamp<double>(centre + width / 2, 0, size);
  return {{static_cast<int>(from), static_cast<int>(std::ceil(to))}, from, to, width};
}

}  // namespace

RasterPicture::RasterPicture(const Digest& key, Size size, bool framed, const std::optional<Color>& color_key)
    : Picture({.key = color_key ? key_of(key, color_key->r, color_key->g, color_key->b) : key,
               .bounds = {{}, size.vec()},
               .raster = true,
               .framed = framed}),
      size_(size) {
  const auto level = [&](int channel) { return static_cast<uint8_t>(std::lround((*color_key)[channel])); };
  if (color_key) color_key_ = Rgba{level(0), level(1), level(2), 255};
}

const Pixel* RasterPicture::premultiplied_row(int y, Span x, const Canvas& canvas) const {
  thread_local ScratchImage scratch;
  Pixel* row = scratch.view({x.size(), 1}).pixels;
  auto* straight = reinterpret_cast<Rgba*>(row);
  read_row(y, x, straight);
  if (color_key_) std::replace(straight, straight + x.size(), *color_key_, Rgba{});
  if (canvas.alpha_cutoff > 0) {
    std::replace_if(
        straight, straight + x.size(), [&](Rgba texel) { return texel.a / 255.0 < canvas.alpha_cutoff; },
        Rgba{});
  }
  premultiply(straight, row, x.size());
  return row;
}

void RasterPicture::paint(const Canvas& canvas) const {
  const Vec2 whole{std::floor(canvas.offset.x), std::floor(canvas.offset.y)};
  if (canvas.offset == whole && canvas.tint == kWhite && canvas.antialias &&
      canvas.filter != Filter::kNearest) {
    for (const int side : {2, 4, 8, 16}) {
      const bool divides = size_.width % side == 0 && size_.height % side == 0;
      if (divides && canvas.scale * side == Vec2{1, 1}) return paint_shrunk(canvas, side);
    }
  }
  if (canvas.scale != Vec2{1, 1} || canvas.offset != whole || canvas.tint != kWhite) {
    return paint_resampled(canvas, canvas.texels_under(traits().bounds.grown({0.5, 0.5})));
  }
  const Box box = canvas.texels_under(traits().bounds);
  if (box.empty()) return;
  const Box source = box.moved(-static_cast<int>(whole.x), -static_cast<int>(whole.y));
  for (int i = 0; i < box.y.size(); ++i) {
    const View<const Pixel> row{premultiplied_row(source.y.begin + i, source.x, canvas)};
    blend(row, canvas.texels.part({box.x, {box.y.begin + i, box.y.begin + i + 1}}), Blend::kNormal);
  }
}

// Each texel is the mean of a square of the picture's. This gives what paint_resampled would, several times
// sooner, which counts for 4K footage. Two channels share a sum: 256 levels of at most 255 fit in its 16
// bits.
void RasterPicture::paint_shrunk(const Canvas& canvas, int side) const {
  constexpr uint32_t kTwoChannels = 0x00ff00ff;
  const Box box = canvas.texels_under(traits().bounds);
  if (box.empty()) return;
  const Box source = box.moved(-static_cast<int>(canvas.offset.x), -static_cast<int>(canvas.offset.y));
  const int shift = 2 * std::countr_zero(static_cast<unsigned>(side));
  const uint32_t half = 0x00010001U << (shift - 1);
  const auto columns = static_cast<size_t>(box.x.size()) * side;
  std::vector<uint32_t> even(columns);
  std::vector<uint32_t> odd(columns);
  Image row({box.x.size(), 1});
  for (int y = 0; y < box.y.size(); ++y) {
    stop_if_interrupted();
    std::ranges::fill(even, 0);
    std::ranges::fill(odd, 0);
    for (int j = 0; j < side; ++j) {
      const Pixel* texels = premultiplied_row((source.y.begin + y) * side + j,
                                              {source.x.begin * side, source.x.end * side}, canvas);
      for (size_t i = 0; i < columns; ++i) {
        uint32_t levels = 0;
        std::memcpy(&levels, texels + i, sizeof levels);
        even[i] += levels & kTwoChannels;
        odd[i] += levels >> 8 & kTwoChannels;
      }
    }
    Pixel* to = row.row(0);
    for (size_t i = 0; i < columns; i += side) {
      const auto mean = [&](const uint32_t* sums) {
        return std::accumulate(sums + 2, sums + side, sums[0] + sums[1] + half) >> shift & kTwoChannels;
      };
      *to++ = std::bit_cast<Pixel>(mean(&even[i]) | mean(&odd[i]) << 8);
    }
    blend(row.view(), canvas.texels.part({box.x, {box.y.begin + y, box.y.begin + y + 1}}), Blend::kNormal);
  }
}

void RasterPicture::measure(const Canvas& canvas, Load& load) const {
  Picture::measure(canvas, load);
  if (std::min<double>(canvas.window().size().x, size_.width) > limits::kShrunkColumns) {
    fail("the picture is shrunk too far: the limit is {} of its columns in one place; use a larger \"scale\"",
         limits::kShrunkColumns);
  }
}

// Sums are in floats, in a fixed order, so they are the same everywhere.
void RasterPicture::paint_resampled(const Canvas& canvas, Box box) const {
  if (box.empty()) return;
  std::vector<Span> columns;
  std::vector<float> weights;
  Span read{size_.width, 0};
  for (int x = box.x.begin; x < box.x.end; ++x) {
    const Reach reach = reach_of(x, 0, size_.width, canvas);
    columns.push_back(reach.texels);
    for (int i = reach.texels.begin; i < reach.texels.end; ++i) weights.push_back(reach.weight(i));
    read = {std::min(read.begin, reach.texels.begin), std::max(read.end, reach.texels.end)};
  }
  const Premultiplied tint = canvas.tint.premultiplied();
  std::vector<float> sums(4 * static_cast<size_t>(read.size()));
  Image row({box.x.size(), 1});
  for (int y = box.y.begin; y < box.y.end; ++y) {
    const Reach reach = reach_of(y, 1, size_.height, canvas);
    stop_if_interrupted();
    std::fill(sums.begin(), sums.end(), 0.0F);
    for (int j = reach.texels.begin; j < reach.texels.end; ++j) {
      const auto* levels = reinterpret_cast<const uint8_t*>(premultiplied_row(j, read, canvas));
      const float weight = reach.weight(j);
      for (size_t i = 0; i < sums.size(); ++i) sums[i] += weight * static_cast<float>(levels[i]);
    }
    const float* weight = weights.data();
    for (int x = 0; x < box.x.size(); ++x) {
      std::array<float, 4> sum{};
      for (int i = columns[x].begin; i < columns[x].end; ++i, ++weight) {
        for (int c = 0; c < 4; ++c) sum[c] += *weight * sums[4 * (i - read.begin) + c];
      }
      const auto level = [&](int c) {
        return static_cast<uint8_t>(std::min(sum[c] * (tint[c] / 255) + 0.5, 255.0));
      };
      row.row(0)[x] = {level(0), level(1), level(2), level(3)};
    }
    blend(row.view(), canvas.texels.part({box.x, {y, y + 1}}), Blend::kNormal);
  }
}

}  // namespace parallax
