#pragma once

#include <vector>

#include "pixel/image.h"

namespace parallax {

// A window of a layer's texels, ready to composite. A sample that starts in the page ends in it too, since
// the page holds an apron of the texels that come next: so sampling knows nothing of wrapping or edges.
class Page {
 public:
  // One bit for each block of a row makes a 64-bit word.
  static constexpr int kBlock = 16;
  static constexpr Size kLargest{64 * kBlock, 256};

  // What the samples that start in each block can be. Neighbouring flat blocks have the same colour.
  struct Blocks {
    uint64_t visible = 0;
    uint64_t opaque = ~uint64_t{0};
    uint64_t flat = ~uint64_t{0};
  };

  // Finds any row of texels. A kernel keeps a copy, which stays in registers while it stores pixels.
  struct Rows {
    const Pixel* first;
    int stride;
    Span stored;

    int index_of(int y) const { return std::min(std::max(y, stored.begin), stored.end - 1) - stored.begin; }
    const Pixel* operator[](int y) const { return first + ptrdiff_t{index_of(y)} * stride; }
  };

  // The texels that a page needs, if samples may start in the first `size` of them.
  static Size texels_for(Size size, int apron) {
    return {(size.width + kBlock - 1) / kBlock * kBlock + apron, size.height + apron};
  }

  Page(View<const Pixel> texels, int apron);

  int apron() const { return apron_; }
  int stride() const { return texels_.width(); }
  Rows rows() const { return {texels_.row(0), stride(), stored_}; }
  const Pixel* row(int y) const { return rows()[y]; }
  // What holds in all of these rows.
  Blocks blocks(Span span) const;
  bool clear() const { return clear_; }
  size_t bytes() const { return texels_.area() * sizeof(Pixel) + blocks_.size() * sizeof(Blocks); }

 private:
  int apron_;
  // Equal rows at the top and at the bottom are stored once, so a clear sky or solid ground costs nothing.
  Span stored_;
  Image texels_;
  std::vector<Blocks> blocks_;
  bool clear_ = true;
};

}  // namespace parallax
