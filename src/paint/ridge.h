#pragma once

#include "scene/content.h"

namespace parallax {

// Over one tile: its first point is at x = 0, and its last at the same height a tile later.
Polyline skyline_of(const Ridge& ridge);

}  // namespace parallax
