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

// What `fit` multiplies the layer's scale by.
double fit_scale(const Rect& view, const Layer& layer, const Rect& box);
// What `align` and stacks measure of a layer with this box and scale.
Rect aligned_box(const PreparedLayer& layer, const Rect& box, Vec2 scale);

}  // namespace parallax
