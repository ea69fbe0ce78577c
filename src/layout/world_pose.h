#pragma once

#include "layout/layer_tree.h"

namespace parallax {

// Where a layer is before the camera acts: its point p is at origin + scale × p, in design pixels.
struct WorldPose {
  Vec2 origin;
  Vec2 scale{1, 1};
};
// `view` is the part of the design that `fit` and `align` measure.
WorldPose world_pose(const Rect& view, const PreparedLayer& layer, const Rect& box, double time);

}  // namespace parallax
