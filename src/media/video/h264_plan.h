#pragma once

#include "media/video/video_format.h"

namespace parallax {

// Chooses x264's frame types and settings from what the renderer knows of the motion.
Planner plan_h264(const FrameConverter& converter, const Output& output);

}  // namespace parallax
