// The arithmetic of the steady filter. pixel/cubic.h has its weights, and pixel/sampler.h finds its taps.
#include "pixel/sample.h"

#include "pixel/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel/sample_cubic.cpp"
#include <hwy/foreach_target.h>

#include "pixel/sampler.h"

HWY_BEFORE_NAMESPACE();
namespace parallax::HWY_NAMESPACE {

using Bytes = hn::Vec<decltype(d8)>;

// Pixels with 16 bits a channel: the first two of every four, and the last two.
struct Halves {
  Shorts lower;
  Shorts upper;
};

template <typename Index>
constexpr std::array<uint8_t, 16> byte_order() {
  std::array<uint8_t, 16> order{};
  for (int i = 0; i < 16; ++i) order[i] = static_cast<uint8_t>(Index()(i));
  return order;
}

// Shuffles each group of 16 bytes alike. Byte i of the result is byte Index()(i).
template <typename Vector, typename Index>
HWY_INLINE Vector shuffled(Vector vector, Index) {
  alignas(16) static constexpr std::array<uint8_t, 16> kOrder = byte_order<Index>();
  return hn::BitCast(hn::DFromV<Vector>(),
                     hn::TableLookupBytes(hn::BitCast(d8, vector), hn::LoadDup128(d8, kOrder.data())));
}

// x86 has one instruction for each of the next two, which Highway 1.0 does not offer.
#undef PARALLAX_X86
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
#define PARALLAX_X86(name) _mm512_##name
#elif HWY_ARCH_X86 && HWY_TARGET == HWY_AVX2
#define PARALLAX_X86(name) _mm256_##name
#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
#define PARALLAX_X86(name) _mm_##name
#endif

// Multiplies unsigned bytes by signed ones, and adds each pair of products.
HWY_INLINE Shorts multiply_pairs(Bytes levels, Pixels weights) {
#ifdef PARALLAX_X86
  return Shorts{PARALLAX_X86(maddubs_epi16)(levels.raw, weights.raw)};
#else
  const Wide wide = widen(hn::BitCast(d32, levels));
  const Shorts both = hn::BitCast(di16, weights);
  return hn::BitCast(di16, wide.rb) * hn::ShiftRight<8>(hn::ShiftLeft<8>(both)) +
         hn::BitCast(di16, wide.ga) * hn::ShiftRight<8>(both);
#endif
}

// Back to 8 bits a channel, clamped.
HWY_INLINE Pixels packed(Halves halves) {
#ifdef PARALLAX_X86
  return Pixels{PARALLAX_X86(packus_epi16)(halves.lower.raw, halves.upper.raw)};
#else
  const auto bytes = [](Shorts levels) PARALLAX_LAMBDA {
    const Shorts clamped = hn::Min(hn::Max(levels, hn::Zero(di16)), hn::Set(di16, 255));
    return hn::BitCast(hn::Repartition<uint64_t, D32>(), shuffled(clamped, [](int i) { return i % 8 * 2; }));
  };
  return hn::BitCast(d32, hn::InterleaveLower(bytes(halves.lower), bytes(halves.upper)));
#endif
}

// a × one weight + b × the next, for the pair of weights that starts at kByte of each lane.
template <int kByte>
HWY_INLINE Halves weighted(Pixels a, Pixels b, Pixels weights) {
  Bytes first = hn::BitCast(d8, a);
  Bytes second = hn::BitCast(d8, b);
#ifdef PARALLAX_X86
  // Or else GCC loads each twice, and nearly every load straddles two cache lines.
  asm("" : "+v"(first.raw), "+v"(second.raw));
#endif
  return {multiply_pairs(hn::InterleaveLower(d8, first, second),
                         shuffled(weights, [](int i) { return i / 8 * 4 + kByte + i % 2; })),
          multiply_pairs(hn::InterleaveUpper(d8, first, second),
                         shuffled(weights, [](int i) { return i / 8 * 4 + 8 + kByte + i % 2; }))};
}

// Rounds a negated sum to levels, and gives 0 for less. The sum spans −64 to 320 levels in 128ths at most,
// which is under 2^16, so it may have wrapped on the way.
HWY_INLINE Shorts levels_of(Shorts sum) {
  constexpr uint16_t kFloor = 64 * CubicWeights::kWhole;
  const Words raised = hn::Set(d16, kFloor + CubicWeights::kWhole / 2) - hn::BitCast(d16, sum);
  return hn::BitCast(di16, hn::ShiftRight<7>(hn::SaturatedSub(raised, hn::Set(d16, kFloor))));
}

// Just inside a shape's edge, alpha overshoots 255 and its colour with it. To clamp only alpha would leave a
// bright fringe, so all are scaled back: by e / (255 + e) for an excess e, which is e × (128 − 7e / 16) /
// 2^15 to a fifth of a level.
HWY_INLINE Shorts without_excess(Shorts levels) {
  const Words alpha = hn::BitCast(d16, shuffled(levels, [](int i) { return i / 8 * 8 + 6 + i % 2; }));
  const Shorts excess = hn::BitCast(di16, hn::SaturatedSub(alpha, hn::Set(d16, 255)));
  const Shorts share = excess * (hn::Set(di16, 128) - hn::MulFixedPoint15(excess, hn::Set(di16, 7 << 11)));
  return levels - hn::MulFixedPoint15(levels, share);
}

struct CubicKernel {
  static constexpr int kFewestTaps = CubicWeights::kFewestTaps;
  static constexpr int kMostTaps = CubicWeights::kMostTaps;

  static HWY_INLINE Weights weights_at(Pixels fraction, const Footprint& footprint) {
    const Ints phase = hn::BitCast(di32, hn::ShiftRight<16>(fraction));
    const CubicWeights& table = *footprint.cubic;
    return {hn::GatherIndex(d32, table.words[0].data(), phase),
            table.taps == kMostTaps ? hn::GatherIndex(d32, table.words[1].data(), phase) : hn::Zero(d32)};
  }

  static HWY_INLINE int copied_tap(uint32_t first, const Footprint& footprint) {
    constexpr uint32_t kAllOnSecondTap = CubicWeights::kWhole << 16;
    return first == kAllOnSecondTap && footprint.cubic->taps == kFewestTaps ? 1 : -1;
  }

  template <typename Tap>
  HWY_INLINE Pixels filter(bool wide, const Weights& weights, const Tap& tap) const {
    const int half = (wide ? kMostTaps : kFewestTaps) / 2;
    const Halves a = weighted<0>(tap(0), tap(half), weights.first);
    const Halves b = weighted<2>(tap(1), tap(half + 1), weights.first);
    if (opaque && !wide) {
      // A sum that saturates is clamped anyway.
      const auto rounded = [](Shorts one, Shorts other) PARALLAX_LAMBDA {
        return hn::MulFixedPoint15(hn::SaturatedAdd(one, other), hn::Set(di16, -256));
      };
      return packed({rounded(a.lower, b.lower), rounded(a.upper, b.upper)});
    }
    Halves sum{a.lower + b.lower, a.upper + b.upper};
    if (wide) {
      const Halves c = weighted<0>(tap(2), tap(half + 2), weights.second);
      sum = {sum.lower + c.lower, sum.upper + c.upper};
    }
    const Halves levels{levels_of(sum.lower), levels_of(sum.upper)};
    if (opaque) return packed(levels);
    const Bytes mixed = hn::BitCast(d8, packed({without_excess(levels.lower), without_excess(levels.upper)}));
    return hn::BitCast(d32, hn::Min(mixed, shuffled(mixed, [](int i) { return i | 3; })));
  }

  // Every tap is opaque, so alpha needs no care.
  bool opaque;
};

void sample_cubic(const Page& page, const Sampling& sampling, Box box, SampleMode mode, View<Pixel> to) {
  sample_with<CubicKernel>(page, sampling, box, mode, to);
}

}  // namespace parallax::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace parallax {

HWY_EXPORT(sample_cubic);

void sample_cubic(const Page& page, const Sampling& sampling, Box box, SampleMode mode, View<Pixel> to) {
  HWY_DYNAMIC_DISPATCH(sample_cubic)(page, sampling, box, mode, to);
}

}  // namespace parallax
#endif
