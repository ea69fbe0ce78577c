#pragma once

#include <algorithm>

#include "base/maths.h"
#include "pixel/frame_source.h"

namespace parallax {

// Consecutive frames, by their index in a FrameSource.
struct FrameRange {
  int64_t first = 0;
  int64_t count = 0;

  int64_t end() const { return first + count; }
  bool operator==(const FrameRange&) const = default;
};

// Cuts frames into runs, each for one thread: as long as they may be, but enough of them for every thread.
class FrameRuns {
 public:
  FrameRuns(FrameRange frames, int threads, int64_t longest)
      : frames_(frames), length_(std::clamp<int64_t>(maths::ceil_div(frames.count, threads), 1, longest)) {}

  int64_t count() const { return maths::ceil_div(frames_.count, length_); }
  FrameRange operator[](int64_t i) const {
    return {frames_.first + i * length_, std::min(length_, frames_.count - i * length_)};
  }

 private:
  FrameRange frames_;
  int64_t length_;
};

// How many frames of this size to draw at once. More are quicker, but each takes memory.
inline int64_t frames_together(Size size) {
  constexpr int64_t kPixelsTogether = int64_t{4} * 3840 * 2160;
  return std::clamp<int64_t>(kPixelsTogether / size.width / size.height, 1, FrameSource::kFramesTogether);
}

}  // namespace parallax
