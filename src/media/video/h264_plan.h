#pragma once

#include "media/video/video_format.h"

namespace parallax {

// x264 usually spends most of its time finding out where the cuts are and how fast things move. The frame
// renderer knows, so this switches that analysis off and dictates the frame types and the search instead.
Planner plan_h264(const FrameConverter& converter, const Output& output);

}  // namespace parallax
