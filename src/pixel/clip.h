#pragma once

#include <memory>

#include "base/hash.h"
#include "pixel/image.h"

namespace parallax {

// One decoded frame. Its rows become RGB only as they are read. Any thread may read them.
class ClipFrame {
 public:
  virtual ~ClipFrame() = default;
  // Writes the pixels `x` of row `y`, which lie inside the frame.
  virtual void read_row(int y, Span x, Rgba* to) const = 0;
};

// What is known of a video, an animation or a sequence of images without playing it. Times are in seconds
// from its first frame.
struct ClipFacts {
  // Another file, or another version of this one, has another key.
  Digest key;
  // As it is shown: upright, with square pixels.
  Size size;
  bool opaque = false;
  double duration = 0;
  // The usual length of a frame.
  double frame_seconds = 0;
  double last_frame_start = 0;
  // When each frame starts. Empty for a video, because finding that out would mean reading all of it.
  std::vector<double> frame_starts;
  // The first frame's time in the file's own timestamps, which its sound shares.
  double origin = 0;
  bool has_sound = false;
};

// A clip that can be shown at any time, in any order, on any thread.
class Clip {
 public:
  virtual ~Clip() = default;
  virtual const ClipFacts& facts() const = 0;
  // The frame that is on screen at a time from 0 on. Fails, naming the file, if it is damaged there.
  virtual std::shared_ptr<const ClipFrame> frame_at(double time) const = 0;
};

}  // namespace parallax
