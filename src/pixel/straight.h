#pragma once

#include "pixel/frame_source.h"

namespace parallax {

// Like FrameSource::draw, but passes on each slice's rows with straight alpha, as files hold them.
void draw_straight(const FrameSource& source, int64_t first, int frames,
                   const std::function<void(int slot, View<const Rgba> rows)>& take);

}  // namespace parallax
