#pragma once

#include "layout/layer_tree.h"

namespace parallax {

struct CameraPose {
  double time = 0;
  Vec2 position;
  double zoom = 1;
  double dolly = 0;
  Vec2 turn{1, 0};
  // In design pixels.
  Vec2 anchor;
};

// `followed` is null unless the camera follows a layer.
CameraPose camera_at(const Viewport& viewport, const PreparedLayer* followed, double time);
// The camera's lens once every key has passed.
CameraPose resting_camera(const Viewport& viewport);

}  // namespace parallax
