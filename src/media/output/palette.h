#pragma once

#include <array>
#include <atomic>
#include <unordered_map>
#include <vector>

#include "pixel/image.h"

namespace parallax {

// Pixels with less alpha than this are clear in a GIF, and the rest are opaque.
constexpr int kVisibleAlpha = 128;

// How often the colours of some pictures occur, in cells of like colour.
class Histogram {
 public:
  struct Cell {
    int64_t count = 0;
    std::array<int64_t, 3> sum{};
  };

  void add(View<const Rgba> picture);
  // A cell for each colour if a palette can hold them all, else for each 4 × 4 × 4 levels.
  std::vector<Cell> cells() const;

 private:
  std::vector<Cell> coarse_ = std::vector<Cell>(size_t{1} << 18);
  std::unordered_map<uint32_t, Cell> exact_;
};

// Up to 255 colours that suit a histogram, and one entry for clear pixels.
class Palette {
 public:
  static constexpr int kClear = 255;

  explicit Palette(const Histogram& histogram);

  // 0xAARRGGBB.
  const std::array<uint32_t, 256>& entries() const { return entries_; }

  // Writes the picture as entries. A colour that the palette has stays as it is; any other is an ordered
  // dither of two, so that what stands still does not flicker.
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
