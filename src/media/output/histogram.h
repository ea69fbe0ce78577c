#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <vector>

#include "pixel/image.h"

namespace parallax {

// Pixels with less alpha than this are clear in a GIF, and the rest are opaque.
constexpr int kVisibleAlpha = 128;

// The colours of an animation's frames. Its memory is fixed, and neither the frames' order nor the way that
// they are shared among merged histograms changes the result.
class Histogram {
 public:
  static constexpr size_t kMostExactColors = 256;

  struct Entry {
    Rgba color;
    uint32_t weight = 0;
  };

  void add(View<const Rgba> frame);
  void merge(const Histogram& other);

  // Every colour, as 0xffRRGGBB. It stops growing once it has more than kMostExactColors.
  const std::set<uint32_t>& exact_colors() const { return exact_; }
  // The mean colour of each cell of 4 × 4 × 4 levels that has any. It weighs as much as the cell covers of
  // the mean frame, but a colour that shows only briefly counts as if it showed for 1/24 of the time.
  std::vector<Entry> entries() const;

 private:
  struct Cell {
    int64_t pixels = 0;
    std::array<int64_t, 3> sum{};
    uint32_t in_this_frame = 0;
    uint32_t most_in_a_frame = 0;
  };

  int64_t frames_ = 0;
  std::vector<Cell> cells_ = std::vector<Cell>(size_t{1} << 18);
  std::set<uint32_t> exact_;
};

inline uint32_t packed_color(Rgba color) { return 0xff000000 | color.r << 16 | color.g << 8 | color.b; }

}  // namespace parallax
