#pragma once

#include "jobs/check/inspector.h"

namespace parallax {

inline const char* side_name(int axis, bool high) {
  return axis == 0 ? (high ? "right" : "left") : (high ? "bottom" : "top");
}

// One side of a rectangle of a layer, in the layer's own pixels.
struct Edge {
  Rect rect;
  int axis = 0;
  // The right or bottom side, not the left or top.
  bool high = false;

  double at() const { return (high ? rect.high : rect.low)[axis]; }
  const char* name() const { return side_name(axis, high); }
  Edge opposite() const { return {rect, axis, !high}; }
  // How far inside the part that is seen it lies; negative if the rectangle reaches beyond.
  double inset(const Rect& seen) const { return high ? seen.high[axis] - at() : at() - seen.low[axis]; }
};

// The four sides of a rectangle, which is made endless where the layer repeats.
std::vector<Edge> edges_of(Rect rect, Axes repeat);

// Whether some of the edge is at least a pixel inside the frame.
bool in_view(const Inspector& inspector, const Edge& edge, const Placement& placement);

// How much of an edge shows as a hard cut, in pixels of the frame: the layer is there on one side and not on
// the other, and nothing in front hides that.
struct EdgeCut {
  double length = 0;
  // The part of it that stands out from what is behind, and that no layer at the same depth continues.
  double open_length = 0;
  // The part of that beyond which there is nothing but the rearmost layer.
  double sky_length = 0;
  // The part of the cut that leaves the scene's background bare.
  double bare_length = 0;
  // All of the edge that is in the frame, cut or not.
  double length_in_view = 0;
};
EdgeCut measure_cut(const Inspector& inspector, const PreparedLayer& layer, const Edge& edge,
                    const LayerSample& sample);

}  // namespace parallax
