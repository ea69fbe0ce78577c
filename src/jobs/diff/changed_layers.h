#pragma once

#include "jobs/diff/difference.h"
#include "jobs/loaded_scene.h"

namespace parallax {

struct LayerChange {
  // The layer's name. Empty for one that has none, and for a shot, the camera or the background.
  std::string name;
  // Such as `layer "hills" in shot 2`.
  std::string subject;
  // "changed", "added", "removed" or "reordered".
  std::string change;
};

// What draws other pixels in one scene than in the other, where these frames differ. Each layer is drawn
// alone, so changed art is found, and an edit that changes no pixel is not.
std::vector<LayerChange> changed_layers(const LoadedScene& expected, const LoadedScene& actual,
                                        const std::vector<FrameDifference>& frames, int threads);

}  // namespace parallax
