#pragma once

#include "paint/painter.h"

namespace parallax {

// The time in its clip that a video has reached, before it loops or its last frame holds.
inline double clip_time(const Video& video, double layer_time) {
  return video.start + video.speed * layer_time;
}

// A part of a frame of a clip.
struct FramePart {
  std::shared_ptr<const ClipFrame> frame;
  Box crop;
  bool opaque = false;
};

// Decodes the frame that a picture is of, if it shows that frame's pixels as they are.
std::optional<FramePart> frame_part_of(const Picture& picture);

// For an animated file that is given as an image. It loops, and in a looping scene its speed is nudged to a
// whole number of cycles, as a sprite's is.
Painter animation_painter(const ImageFile& image, const PaintContext& context);

}  // namespace parallax
