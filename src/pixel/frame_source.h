#pragma once

#include <cstdint>
#include <functional>

#include "base/frame_rate.h"
#include "pixel/image.h"

namespace parallax {

// Some rows of a frame, handed on while they are in cache. Slices come top to bottom, their rows have no
// gaps between them, and `top` is even.
struct Slice {
  int top = 0;
  View<const Pixel> pixels;
};

// How a frame differs from the one before it, as the renderer knows in advance.
struct Motion {
  // Output pixels per frame of the fastest layer in view, per axis and without sign.
  Vec2 speed;
  // The most levels (of 255) by which a fade, a tint or a transition moves a colour.
  double fade = 0;
  // The frame starts another shot.
  bool cut = false;
  // Pixel art moves: its edges stay sharp, or it goes in steps.
  bool crisp = false;
  // A clip is playing. The rest says nothing of how it moves, or where it cuts.
  bool footage = false;
};

// Frames that can be drawn in any order, on any thread: what a renderer offers to a writer.
// A frame's index is its place in this frame source, from 0.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  virtual Size size() const = 0;
  virtual FrameRate rate() const = 0;
  virtual int64_t count() const = 0;
  // The frame's number in its scene, which differs from its index when frames are selected.
  virtual int64_t number(int64_t index) const = 0;
  // Every pixel of every frame has full alpha.
  virtual bool opaque() const = 0;
  virtual Motion motion(int64_t index) const = 0;

  // Draws `frames` frames from index `first` on the calling thread, and passes each slice to `take` with
  // its frame's place among them. The frames' slices are interleaved, because neighbouring frames read the
  // same rows of art: asking for up to kFramesTogether at once is faster than one by one.
  using SliceTaker = std::function<void(int slot, const Slice&)>;
  static constexpr int kFramesTogether = 8;
  virtual void draw(int64_t first, int frames, const SliceTaker& take) const = 0;
};

// One whole frame with straight alpha.
RgbaImage draw_frame(const FrameSource& source, int64_t index);

}  // namespace parallax
