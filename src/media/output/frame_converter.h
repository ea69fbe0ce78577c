#pragma once

#include <vector>

#include "base/maths.h"
#include "media/libav.h"
#include "media/output/output.h"

namespace parallax {

// Divides frames into ranges to draw at once: as long as is fast, but enough of them for every thread.
class Batches {
 public:
  Batches(FrameRange frames, Size size, int threads);
  int64_t count() const { return maths::ceil_div(frames_.count, length_); }
  FrameRange operator[](int64_t i) const {
    return {frames_.first + i * length_, std::min(length_, frames_.count - i * length_)};
  }

 private:
  FrameRange frames_;
  int64_t length_;
};

// Draws frame source into whole frames of a file's pixel format, converting each slice while it is in cache.
class FrameConverter {
 public:
  // A format without alpha shows the picture over black. YUV is BT.709 in limited range.
  FrameConverter(const FrameSource& source, AVPixelFormat format);

  const FrameSource& source() const { return source_; }
  // Each frame's `pts` is its index. Any thread may call this.
  std::vector<av::Frame> draw(FrameRange range) const;
  size_t frame_bytes() const { return pool_.frame_bytes(); }

 private:
  std::vector<av::Frame> draw_into(const av::FramePool& pool, FrameRange range) const;

  const FrameSource& source_;
  av::FramePool pool_;
  // Formats that have no kernel of ours are converted from RGBA.
  std::optional<av::FramePool> straight_pool_;
};

}  // namespace parallax
