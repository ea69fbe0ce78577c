#pragma once

#include "layout/shots.h"
#include "render/draw_list_builder.h"

namespace parallax {

// The draw list of a frame: a pure function of the prepared scene and the time.
DrawList frame_draw_list(const PreparedScene& scene, double time, PageCache& cache);

}  // namespace parallax
