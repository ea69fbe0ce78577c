#pragma once

#include "composite/draw_list.h"

namespace parallax::test {

// What a draw list means, a pixel at a time, with nothing skipped and no vectors.
Pixel reference_pixel(const Group& group, int x, int y);

}  // namespace parallax::test
