#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/frame_rate.h"
#include "base/geometry.h"

namespace parallax {

// What a site asks of an upload. All of them take H.264 High with AAC-LC stereo at 48 kHz in an MP4.
struct Platform {
  std::string_view name;
  Size size;
  // It takes only 30 and 60 frames a second, and their NTSC twins.
  bool fixed_rates = false;
  // It wants a keyframe every half second and B-frames in pairs.
  bool short_gops = false;
  // In bits a second.
  int least_video_rate = 0;
  // 0 if it takes any length.
  int most_seconds = 0;

  // The rate at which to render a scene of this rate.
  FrameRate rate_for(FrameRate scene) const;
};

std::vector<std::string> platform_names();
// Fails, with a suggestion, if there is none of that name.
const Platform& platform_named(std::string_view name);

}  // namespace parallax
