#pragma once

#include <array>
#include <cstdint>

#include "pixel/image.h"

namespace parallax {

// A picture as video decoders give it: planes of Y, Cb, Cr and perhaps alpha.
struct YuvPicture {
  static constexpr int kMostBits = 12;

  // How the chroma planes lie over the others, along one axis.
  enum class Chroma {
    kFull,
    // Half as many samples, which lie on every other pixel, or midway between two pixels.
    kOnPixels,
    kBetweenPixels,
  };

  Size size;
  // The last is null without alpha.
  std::array<const uint8_t*, 4> planes{};
  // In bytes.
  std::array<int, 4> strides{};
  // Samples of over 8 bits take two bytes.
  int bits = 8;
  Chroma across = Chroma::kFull;
  Chroma down = Chroma::kFull;
  bool full_range = false;
  // The matrix, as the shares of red and blue in Y.
  double red_share = 0.2126;
  double blue_share = 0.0722;
};

// Converts the pixels `x` of row `y`. Chroma is interpolated linearly. The result is within 0.7 of a level of
// the exact one, and the same on every CPU. Nothing outside the planes is read.
void convert_from_yuv(const YuvPicture& picture, int y, Span x, Rgba* to);

}  // namespace parallax
