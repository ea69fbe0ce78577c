#pragma once

#include "layout/prepared_scene.h"
#include "pixel/frame_source.h"

namespace parallax {

// How the picture changes between two times, from the scene alone: nothing is painted.
Motion motion_between(const PreparedScene& scene, double from, double to);

}  // namespace parallax
