#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/frame_rate.h"

namespace parallax {

// Which frames a command is about.
struct Selection {
  // Such as "0,30,60-69"; a range may be left open, as in "60-". None means every frame.
  std::optional<std::string> frames;
  std::optional<double> at;
  int64_t every = 1;

  bool whole() const { return !frames && !at && every == 1; }
  // The frame numbers in order, each once. Fails if one is not among the `count` frames that there are.
  std::vector<int64_t> numbers(int64_t count, FrameRate rate) const;
};

// The nearest of `count` frames to that time. The very end of the scene counts as its last frame. Any later
// time fails, naming the option.
int64_t frame_at(double seconds, FrameRate rate, int64_t count, std::string_view option);

}  // namespace parallax
