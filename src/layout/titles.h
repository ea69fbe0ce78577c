#pragma once

#include "layout/world_pose.h"

// Keeps titles and logos in frame when the view is narrower than the design, as "Narrow frames" in
// docs/scene.md describes. In any other view nothing is a title.
namespace parallax {

// Sets each layer's `title`.
void find_titles(const Viewport& viewport, std::span<PreparedLayer* const> layers);

// The layer's pose in the viewport's view: for a title, shrunk and moved as far as it needs to be.
WorldPose kept_in_frame(const Viewport& viewport, const PreparedLayer& layer, const Rect& box, double time);

}  // namespace parallax
