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
  // Other draws will be added for the rest of each pixel.
  bool joined = false;

  int coverage(Fixed at) const {
    if (at < begin || at >= end) return 0;
    const Fixed covered = std::min({at - rise, fall - at, fall - rise - pixel});
    return covered >= pixel ? kFull
                            : static_cast<int>((std::max<Fixed>(covered, 0) * kFull + pixel / 2) / pixel);
  }

  // The part of the pixel that is covered, out of kFull, as cut_to_edges takes it. For a draw that is not
  // joined only its size matters, so it starts at 0.
  Span covered_part(Fixed at) const {
    const int share = coverage(at);
    return joined && at - rise < fall - at ? Span{kFull - share, kFull} : Span{0, share};
  }

  // The pixels of a line that have at least `least` coverage, which is above 0, if pixel i starts at
  // start + i × step.
  Span pixels_with(int least, Fixed start, Fixed step, Span line) const;
};

// Fades the pixels of a box by how much of each lies within the edges of both axes. A level is
// rounded at each corner of that part, not once, so that the parts of joined draws add up to the whole
// exactly.
void cut_to_edges(const std::array<Edges, 2>& edges, const Sampling& sampling, Box box, View<Pixel> pixels);

}  // namespace parallax
