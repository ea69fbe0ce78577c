#pragma once

#include "pixel/cubic.h"
#include "pixel/page.h"

namespace parallax {

// Texels, with 32 bits of fraction.
using Fixed = int64_t;
constexpr Fixed kTexel = Fixed{1} << 32;
inline int texel_of(Fixed position) { return static_cast<int>(position >> 32); }

// The texels that a sample mixes along one axis. The steady filter has a table of weights for them. The other
// filters take the mean under a box: one texel wide, that is bilinear; as wide as a pixel, it is crisp when
// enlarging and an area filter when shrinking; with no width it is the nearest texel.
//
// For a box that starts a fraction f into a texel, the share that lies beyond the first k texels is
// max(f + width − k, 0) / width. The members turn that into 15 bits without dividing.
struct Footprint {
  Footprint() = default;
  // A box of 0 to 2 texels.
  explicit Footprint(Fixed texels);
  explicit Footprint(const CubicWeights& weights) : cubic(&weights) {}

  int taps() const { return cubic != nullptr ? cubic->taps : width > (1 << 24) ? 3 : 2; }

  // Null for a box.
  const CubicWeights* cubic = nullptr;
  // With 24 bits of fraction.
  int32_t width = 0;
  // (excess >> shift) × reciprocal is below 2^32, and its top half is the share.
  int shift = 0;
  uint32_t reciprocal = 0;
};

// Where each pixel's footprint starts along one axis of a page.
struct SampleAxis {
  Fixed start = 0;
  Fixed per_x = 0;
  Fixed per_y = 0;
  Footprint footprint;

  Fixed at(int x, int y) const { return start + x * per_x + y * per_y; }
  // The least and the greatest position of a box's pixels.
  std::pair<Fixed, Fixed> range_over(Box box) const {
    const Fixed corner = at(box.x.begin, box.y.begin);
    const Fixed across = (box.x.size() - 1) * per_x;
    const Fixed down = (box.y.size() - 1) * per_y;
    return {corner + std::min<Fixed>(across, 0) + std::min<Fixed>(down, 0),
            corner + std::max<Fixed>(across, 0) + std::max<Fixed>(down, 0)};
  }
};

struct Sampling {
  SampleAxis u;
  SampleAxis v;

  bool upright() const { return u.per_y == 0 && v.per_x == 0 && u.per_x > 0 && v.per_y > 0; }
};

struct SampleMode {
  // Blend over what is there, instead of replacing it.
  bool over = false;
  // The caller knows that the texels sampled are of one colour along each row of the page.
  bool flat = false;
  // The caller knows that every texel that is sampled is opaque.
  bool opaque = false;
};

// Filters the page, down and then across, for a box of the frame; `to` holds that box. A sampling may step at
// most 2 texels a pixel. An upright one must start inside the page; for a rotated one, pixels that start
// outside get arbitrary values.
void sample(const Page& page, const Sampling& sampling, Box box, SampleMode mode, View<Pixel> to);
// What `sample` calls for the steady filter.
void sample_cubic(const Page& page, const Sampling& sampling, Box box, SampleMode mode, View<Pixel> to);

}  // namespace parallax
