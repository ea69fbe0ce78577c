#pragma once

#include <vector>

#include "media/libav.h"
#include "media/output/output.h"

namespace parallax {

// Draws whole frames in a file's pixel format, converting each slice while it is in cache.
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
