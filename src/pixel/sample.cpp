// The arithmetic of the box filters, whose taps pixel/sampler.h finds, and the choice of filter.
#include "pixel/sample.h"

#include <bit>
#include <cassert>

#include "pixel/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel/sample.cpp"
#include <hwy/foreach_target.h>

#include "pixel/sampler.h"

HWY_BEFORE_NAMESPACE();
namespace parallax::HWY_NAMESPACE {

// a + (b − a) × share, rounded to the nearest: no share is a copy, so every fast path agrees with it.
HWY_INLINE Pixels box_filter(Pixels a, Pixels b, Pixels share) {
  const auto mix = [&](Words from, Words to) HWY_ATTR {
    return from +
           hn::BitCast(d16, hn::MulFixedPoint15(hn::BitCast(di16, to - from), hn::BitCast(di16, share)));
  };
  return narrow({mix(widen(a).rb, widen(b).rb), mix(widen(a).ga, widen(b).ga)});
}

// a + (b − a) × beyond_one + (c − b) × beyond_two, with the terms in 1/64 of a level (255 × 64 fits 15 bits).
HWY_INLINE Pixels box_filter(Pixels a, Pixels b, Pixels c, Pixels beyond_one, Pixels beyond_two) {
  const auto term = [](Words difference, Pixels share) HWY_ATTR {
    return hn::MulFixedPoint15(hn::BitCast(di16, hn::ShiftLeft<6>(difference)), hn::BitCast(di16, share));
  };
  const auto mix = [&](Words p, Words q, Words r) HWY_ATTR {
    return p + hn::BitCast(d16, hn::ShiftRight<6>(term(q - p, beyond_one) + term(r - q, beyond_two) +
                                                  hn::Set(di16, 32)));
  };
  const Words rb = mix(widen(a).rb, widen(b).rb, widen(c).rb);
  const Words ga = mix(widen(a).ga, widen(b).ga, widen(c).ga);
  // Two roundings could leave a colour one above its alpha.
  const Words alpha = in_both_halves(hn::ShiftRight<16>(hn::BitCast(d32, ga)));
  return narrow({hn::Min(rb, alpha), hn::Min(ga, alpha)});
}

// The weights are the shares of the footprint beyond one texel and beyond two.
struct BoxKernel {
  static constexpr int kFewestTaps = 2;
  static constexpr int kMostTaps = 3;

  static HWY_INLINE Weights weights_at(Pixels fraction, const Footprint& footprint) {
    const Ints end = hn::BitCast(di32, fraction) + hn::Set(di32, footprint.width);
    const auto beyond = [&](int texels) HWY_ATTR {
      const Pixels excess = hn::BitCast(d32, hn::Max(end - hn::Set(di32, texels << 24), hn::Zero(di32)));
      const Pixels share = hn::ShiftRight<16>(hn::ShiftRightSame(excess, footprint.shift) *
                                              hn::Set(d32, footprint.reciprocal));
      return hn::BitCast(d32, in_both_halves(hn::Min(share, hn::Set(d32, 0x7fff))));
    };
    return {beyond(1), beyond(2)};
  }

  static HWY_INLINE int copied_tap(uint32_t beyond_one, const Footprint&) { return beyond_one == 0 ? 0 : -1; }

  template <typename Tap>
  static HWY_INLINE Pixels filter(bool wide, const Weights& weights, const Tap& tap) {
    return wide ? box_filter(tap(0), tap(1), tap(2), weights.first, weights.second)
                : box_filter(tap(0), tap(1), weights.first);
  }

  // No weight is negative, so alpha needs no care either way.
  bool opaque;
};

void sample_box(const Page& page, const Sampling& sampling, Box box, SampleMode mode, View<Pixel> to) {
  sample_with<BoxKernel>(page, sampling, box, mode, to);
}

}  // namespace parallax::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace parallax {

Footprint::Footprint(Fixed texels)
    : width(static_cast<int32_t>(texels >> 8)),
      shift(std::max(static_cast<int>(std::bit_width(static_cast<uint32_t>(width))) - 16, 0)),
      reciprocal(width == 0 ? 0 : ((1U << 31) + (width >> shift) / 2) / (width >> shift)) {}

HWY_EXPORT(sample_box);

void sample(const Page& page, const Sampling& sampling, Box box, SampleMode mode, View<Pixel> to) {
  [[maybe_unused]] const auto& [u, v] = sampling;
  assert(to.size == box.size());
  assert((u.footprint.cubic == nullptr) == (v.footprint.cubic == nullptr));
  assert(std::max(u.footprint.taps(), v.footprint.taps()) <= page.apron() + 1);
  assert(std::abs(u.per_x) <= 2 * kTexel);
  assert(!sampling.upright() || box.empty() ||
         (u.range_over(box).first >= 0 && texel_of(u.range_over(box).second) < page.stride() - Page::kBlock));
  if (u.footprint.cubic != nullptr) return sample_cubic(page, sampling, box, mode, to);
  HWY_DYNAMIC_DISPATCH(sample_box)(page, sampling, box, mode, to);
}

}  // namespace parallax
#endif
