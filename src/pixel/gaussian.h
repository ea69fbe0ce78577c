#pragma once

#include "pixel/image.h"

namespace parallax {

// One pass of a Gaussian blur along an axis. Its taps are `spacing` pixels apart, so that a picture that is
// already soft can be blurred widely with few of them.
struct GaussianPass {
  // The standard deviation, in taps.
  double sigma = 0;
  int spacing = 1;

  int taps_each_side() const { return static_cast<int>(std::ceil(3 * sigma)); }
  int reach() const { return taps_each_side() * spacing; }
  // Gives a view that is smaller by the reach on both sides of the axis: `from` itself, if there is no blur.
  View<Pixel> apply(int axis, View<Pixel> from, ScratchImage& scratch) const;
};

}  // namespace parallax
