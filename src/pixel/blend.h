#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/blend.h"
#include "base/color.h"
#include "pixel/image.h"

// Kernels that combine and recolour rectangles of pixels. All keep every colour at or below its alpha.
namespace parallax {

// Where a rectangle's first pixel is in the frame, if its rounding is to be dithered.
struct DitherOrigin {
  int x = 0;
  int y = 0;
};
using Dither = std::optional<DitherOrigin>;

constexpr int kFullOpacity = 1 << 15;

void blend(View<const Pixel> from, View<Pixel> onto, Blend mode, int opacity = kFullOpacity,
           Dither dither = {});

// Each channel becomes gain × itself + offset × alpha, clamped. Alpha's gain applies to red, so that a grey
// picture can select between two translucent colours.
struct ColorMap {
  static constexpr int kOne = 1 << 12;
  std::array<int, 4> gain{kOne, kOne, kOne, 0};
  std::array<int, 4> offset{0, 0, 0, kOne};

  static int fixed(double factor) { return static_cast<int>(std::lround(factor * kOne)); }
  // Multiplies by a colour, so that white becomes it.
  static ColorMap multiplying(const Premultiplied& c) {
    return {{fixed(c[0] / 255), fixed(c[1] / 255), fixed(c[2] / 255), 0}, {0, 0, 0, fixed(c[3] / 255)}};
  }

  bool keeps_alpha() const { return gain[3] == 0 && offset[3] == kOne; }
  bool operator==(const ColorMap&) const = default;
};
void recolor(View<Pixel> pixels, const ColorMap& map, Dither dither = {});

// The weighted mean of rectangles that share a stride. The weights total kWholeWeight.
constexpr int kWholeWeight = 256;
struct Weighted {
  const Pixel* pixels = nullptr;
  int weight = 0;
};
void average(std::span<const Weighted> terms, ptrdiff_t stride, View<Pixel> to);

// Whole weights in proportion to `shares`.
std::vector<int> whole_weights(const std::vector<double>& shares);

// How a picture goes onto what is behind it: recoloured, faded, then blended.
struct DrawStyle {
  std::optional<ColorMap> colors;
  int opacity = kFullOpacity;
  Blend blend = Blend::kNormal;
  bool dither = false;

  // Where the picture is opaque, nothing behind it shows.
  bool hides() const {
    return blend == Blend::kNormal && opacity == kFullOpacity && (!colors || colors->keeps_alpha());
  }
  bool plain() const { return hides() && !colors; }
};

}  // namespace parallax
