#pragma once

#include "layout/pose.h"
#include "render/draw_list_builder.h"

namespace parallax {

// Rows of a layer that move as one.
struct Strip {
  std::optional<BandRows> rows;
  std::optional<Scroll> scroll;
};

// A layer's scroll bands and the rows between them, top to bottom. A ramp has a strip for each of its rows
// that can show in a region of the frame.
std::vector<Strip> strips_of(const PreparedLayer& layer, const Appearance& appearance,
                             const Placement& placement, Box region);

// Which of several strips holds a row of the layer, whose tiles are this high.
size_t strip_at(const std::vector<Strip>& strips, const Layer& layer, double tile_height, double row);

}  // namespace parallax
