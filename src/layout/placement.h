#pragma once

#include "base/geometry.h"

namespace parallax {

// Where a layer is in the output: its point p lands at origin + rotate(p × scale).
struct Placement {
  Vec2 origin;
  Vec2 scale{1, 1};
  // The cosine and sine of its angle.
  Vec2 turn{1, 0};

  Vec2 to_output(Vec2 p) const { return origin + rotate(p * scale, turn); }
  Vec2 to_layer(Vec2 pixel) const { return rotate_back(pixel - origin, turn) / scale; }
};

}  // namespace parallax
