#pragma once

#include "pixel/sample.h"

namespace parallax {

// How much of a pixel a draw covers along one axis of its page, by where the pixel's footprint starts.
struct Edges {
  static constexpr int kFull = 256;
  static constexpr Fixed kFar = Fixed{1} << 60;

  // Sharp limits, at which the next page or slice takes over.
  Fixed begin = -kFar;
  Fixed end = kFar;
  // The picture's own edges: cover starts at `rise`, ends at `fall`, and takes a `pixel` to fade.
  Fixed rise = -kFar;
  Fixed fall = kFar;
  Fixed pixel = kTexel;

  int coverage(Fixed at) const {
    if (at < begin || at >= end) return 0;
    const Fixed covered = std::min({at - rise, fall - at, fall - rise - pixel});
    return covered >= pixel ? kFull
                            : static_cast<int>((std::max<Fixed>(covered, 0) * kFull + pixel / 2) / pixel);
  }

  // The pixels of a line that have at least `least` coverage, which is above 0, if pixel i starts at
  // start + i × step.
  Span pixels_with(int least, Fixed start, Fixed step, Span line) const;
};

// Fades the pixels of a box by how much of each lies within the edges of both axes.
void cut_to_edges(const std::array<Edges, 2>& edges, const Sampling& sampling, Box box, View<Pixel> pixels);

}  // namespace parallax
