#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "media/output/histogram.h"

namespace parallax {

// The colours of a GIF: all of the histogram's if they fit, and otherwise libimagequant's choice.
class Palette {
 public:
  // The entry of clear pixels. Opaque art of exactly 256 colours uses it for a colour.
  static constexpr int kClear = 255;

  Palette(const Histogram& histogram, bool opaque);

  // 0xAARRGGBB.
  const std::array<uint32_t, 256>& entries() const { return entries_; }

  // Writes the picture as entries. A colour that the palette has stays as it is; any other is an ordered
  // dither of two, so that what stands still does not flicker, as it would with libimagequant's error
  // diffusion.
  void map(View<const Rgba> picture, View<uint8_t> to) const;

 private:
  using Color = std::array<int, 3>;
  // `share` sixty-fourths of the pixels take `second`.
  struct Blend {
    uint8_t first, second, share;
  };
  struct alignas(8) Known {
    uint32_t color = 0;
    Blend blend{};
  };
  static constexpr int kKnownBits = 20;

  int nearest(Color color, int except = -1) const;
  Blend blend_for(Color color) const;

  std::vector<Color> colors_;
  std::array<uint32_t, 256> entries_{};
  // A blend takes two searches of the palette, so all frames and threads share those already found.
  mutable std::vector<std::atomic<Known>> known_ = std::vector<std::atomic<Known>>(size_t{1} << kKnownBits);
};

}  // namespace parallax
