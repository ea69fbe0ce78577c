#pragma once

#include "import/tiled/map.h"

namespace parallax::tiled {

// A camera's way through a level, in the map's pixels.
struct CameraPath {
  double zoom = 1;
  double seconds = 0;
  // The centre of the view at equal steps of time.
  std::vector<Vec2> waypoints;
};

// Crosses the level the long way, near its tiles and objects, and never looks outside it.
CameraPath plan_camera_path(const Map& map, Size frame, int fps, bool pixel_art);

}  // namespace parallax::tiled
