#pragma once

#include "layout/prepared_scene.h"

namespace parallax {

// The camera that a frame is seen through. In a trailer it is that of the shot that shows.
struct CameraSample {
  // Counted from 1: empty for a plain scene, {2} in a trailer's second shot, {2, 1} if that is a trailer too.
  std::vector<size_t> shot;
  Vec2 position;
  double zoom = 1;
  double dolly = 0;
  double rotation = 0;
  // The world point at the anchor.
  Vec2 aim;
  // The corners of the world that is in view; none once the camera has dollied past it.
  std::vector<Vec2> view;
};

CameraSample sample_camera(const PreparedScene& scene, double time);

}  // namespace parallax
