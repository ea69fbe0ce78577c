#pragma once

#include <vector>

#include "media/libav.h"

// What an encoder's planner can learn from a glance at a YUV frame.
namespace parallax {

// Shares of a picture that are neither flat nor a smooth ramp.
struct Roughness {
  // By one or two levels, as dither is.
  double grain = 0;
  double detail = 0;
};
Roughness roughness_of(const AVFrame& frame);

// The macroblocks that are nearly all the same in both frames.
std::vector<Box> still_blocks(const AVFrame& a, const AVFrame& b);

}  // namespace parallax
