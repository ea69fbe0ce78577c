#pragma once

#include "layout/prepared_scene.h"

namespace parallax {

// A shot that shows at some time of a trailer, and the time within its own scene.
struct ShotTime {
  size_t index = 0;
  double time = 0;
};

struct ShotMix {
  ShotTime current;
  // How far the transition into the current shot has got, from 0 to 1.
  double progress = 1;
  // The shot that it leads out of, while it lasts.
  std::optional<ShotTime> previous;
};

// For a scene that has shots.
ShotMix shots_at(const PreparedScene& scene, double time);

}  // namespace parallax
