#pragma once

#include <vector>

#include "pixel/image.h"

namespace parallax {

// Where an image's opposite edges visibly fail to meet when it repeats on an axis: rows for axis 0 (x),
// columns for axis 1 (y). None means that it tiles.
// The join is judged against the art's own detail, so a slope, a noisy texture or a wall that happens to
// stand on the edge is no seam.
std::vector<Span> find_seams(View<const Pixel> image, int axis);
std::vector<Span> find_seams(View<const Rgba> image, int axis);

}  // namespace parallax
