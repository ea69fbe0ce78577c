#pragma once

#include "layout/pose.h"

// Keeps titles and logos in frame when the view is narrower than the design, as "Narrow frames" in
// docs/scene.md describes. In any other view nothing is a title.
namespace parallax {

// Sets each layer's `title`.
void find_titles(const PreparedScene& scene, const std::vector<PreparedLayer*>& layers);

// The layer's pose in the prepared scene's view: for a title, shrunk and moved as far as it needs to be.
WorldPose kept_in_frame(const PreparedScene& scene, const PreparedLayer& layer, const Rect& box, double time);

}  // namespace parallax
