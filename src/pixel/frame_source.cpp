#include "pixel/frame_source.h"

#include "pixel/convert.h"

namespace parallax {

RgbaImage draw_frame(const FrameSource& source, int64_t index) {
  RgbaImage frame(source.size());
  source.draw(index, 1, [&](int, const Slice& slice) {
    unpremultiply(slice.pixels.pixels, frame.row(slice.top), frame.width() * slice.pixels.size.height);
  });
  return frame;
}

}  // namespace parallax
