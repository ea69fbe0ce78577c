#include "pixel/straight.h"

#include <vector>

#include "pixel/convert.h"

namespace parallax {

void draw_straight(const FrameSource& source, int64_t first, int frames,
                   const std::function<void(int slot, View<const Rgba> rows)>& take) {
  std::vector<Rgba> straight;
  const bool opaque = source.opaque();
  source.draw(first, frames, [&](int slot, const Slice& slice) {
    const Size size = slice.pixels.size;
    // An opaque pixel is the same premultiplied or straight.
    if (opaque) return take(slot, {reinterpret_cast<const Rgba*>(slice.pixels.pixels), size, size.width});
    const int pixels = size.width * size.height;
    straight.resize(pixels);
    unpremultiply(slice.pixels.pixels, straight.data(), pixels);
    take(slot, {straight.data(), size, size.width});
  });
}

}  // namespace parallax
