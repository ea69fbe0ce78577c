#pragma once

#include <array>
#include <cstdint>

#include "base/geometry.h"

namespace parallax {

// The weights of the steady filter for a pixel of one width, at each fraction of a texel.
//
// A pixel is the mean of the picture under it, as with the box filters. But the picture is not taken to be
// flat squares: its running total is interpolated by a four-tap curve, and a pixel is the difference of that
// total at its two ends. Neighbours share an end, so no light is lost or gained as the picture moves.
struct CubicWeights {
  static constexpr int kPhases = 256;
  // What a pixel's weights add up to.
  static constexpr int kWhole = 128;
  static constexpr int kFewestTaps = 4;
  static constexpr int kMostTaps = 6;

  // For a pixel that is `texels` wide, up to 2, and turned by an angle with this cosine and sine. Any thread
  // may call it.
  static const CubicWeights& for_pixel(double texels, Vec2 turn);

  // Where a tap's weight is kept. Taps i and i + taps / 2 are side by side, to be multiplied and added in one
  // step: they are too far apart to weigh more than a whole together, so that sum fits 16 bits.
  int byte_of(int tap) const { return tap % (taps / 2) * 2 + tap / (taps / 2); }
  int weight(int phase, int tap) const {
    return -static_cast<int8_t>(words[byte_of(tap) / 4][phase] >> byte_of(tap) % 4 * 8);
  }

  int taps = 0;
  // The weights as signed bytes. They are negated, since a byte holds −128 but not 128. At phase p, the
  // pixel's centre is p / kPhases past the centre of tap taps / 2 − 1.
  std::array<std::array<uint32_t, kPhases>, 2> words{};
};

}  // namespace parallax
