#pragma once

#include <cstdint>

#include "base/geometry.h"

namespace parallax {

// How much there is to paint, measured before any of it is painted. Adding more than one frame may have
// throws a LimitError, so measuring never takes long.
class Load {
 public:
  Load() = default;

  void add_pixels(Box box) { add({int64_t{box.x.size()} * box.y.size(), 0}); }
  // Points of outlines. Looking whether a shape or a copy is in view counts as one.
  void add_points(int64_t points) { add({0, points}); }
  void add(const Load& more);

 private:
  Load(int64_t pixels, int64_t points) : pixels_(pixels), points_(points) {}

  int64_t pixels_ = 0;
  int64_t points_ = 0;
};

// Throws a LimitError if outlines of so many points are more than a scene may hold.
void check_points(int64_t points);

}  // namespace parallax
