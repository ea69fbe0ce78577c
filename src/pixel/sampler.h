// How a page is sampled, whatever the filter. Highway includes this once per instruction set, so its guard
// toggles.
//
// Every pixel mixes a small square of texels, its taps: first down each column, then across. Each step rounds
// to 8 bits, and weights that are all on one tap give a copy, so every shortcut below gives the same bits.
//
// - An upright page is filtered down once for each row of pixels, into a buffer that is then filtered across.
//   In a pan every pixel has the same weights. At other scales each column's are worked out once for all
//   rows, and its taps are shuffled into place.
// - On a rotated page, each pixel has weights of its own for both axes.
//
// A Kernel is the filter's arithmetic:
//   kFewestTaps, kMostTaps         the taps of a narrow footprint and of a wide one
//   weights_at(fraction, footprint) the Weights for a footprint that starts so far into a texel, in 24 bits
//   copied_tap(first, footprint)   the tap that has all the weight, given Weights::first, or else −1
//   filter(wide, weights, tap)     the mix of tap(0), tap(1) and so on
#if defined(PARALLAX_PIXEL_SAMPLER_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PARALLAX_PIXEL_SAMPLER_H
#undef PARALLAX_PIXEL_SAMPLER_H
#else
#define PARALLAX_PIXEL_SAMPLER_H
#endif

#include "pixel/sample.h"
#include "pixel/simd.h"

// Compilers leave a large lambda as a call and a short loop as a loop, and its vectors then go through
// memory.
#undef PARALLAX_LAMBDA
#define PARALLAX_LAMBDA HWY_ATTR __attribute__((always_inline))
#define PARALLAX_UNROLL _Pragma("GCC unroll 6")

HWY_BEFORE_NAMESPACE();
namespace parallax::HWY_NAMESPACE {

// Each lane's weights, in a form that only the kernel knows.
struct Weights {
  Pixels first;
  Pixels second;
};

struct Taps {
  // Each lane's first texel.
  Ints index;
  Weights weights;
};

// Lane i is at first + i × step, exactly, so the result does not depend on the vector's width.
template <typename Kernel>
HWY_INLINE Taps taps_at(Fixed first, Fixed step, const Footprint& footprint) {
  const Pixels lane = hn::Iota(d32, 0);
  const auto sum = [&](int shift, uint32_t mask) PARALLAX_LAMBDA {
    const auto part = [&](Fixed value) PARALLAX_LAMBDA {
      return hn::Set(d32, static_cast<uint32_t>(value >> shift) & mask);
    };
    return part(first) + lane * part(step);
  };
  // 24 bits of fraction leave room for the carry out of them.
  const Pixels fraction = sum(8, 0xffffff) + hn::ShiftRight<8>(sum(0, 0xff));
  return {hn::BitCast(di32, sum(32, 0xffffffff) + hn::ShiftRight<24>(fraction)),
          Kernel::weights_at(fraction & hn::Set(d32, 0xffffff), footprint)};
}

// Stores the first `count` lanes, or blends them over what is there.
HWY_INLINE void put(Pixels pixels, Pixel* to, int count, bool blend) {
  if (blend) pixels = over(pixels, load(to), hn::Set(d16, 128));
  if (count < lanes()) pixels = hn::IfThenElse(hn::FirstN(d32, static_cast<size_t>(count)), pixels, load(to));
  store(pixels, to);
}

// Lane i gets texels[index[i]], by shuffles, which are far quicker than a gather. A vector's texels lie
// within one vector of its first when enlarging, and within two when shrinking.
template <bool kShrinking>
class Picker {
 public:
  HWY_INLINE explicit Picker(Ints index)
      : order_(hn::IndicesFromVec(d32, index & hn::Set(di32, lanes() - 1))),
        near_(hn::RebindMask(d32, index < hn::Set(di32, lanes()))) {}

  HWY_INLINE Pixels operator()(const Pixel* texels) const {
    const Pixels picked = hn::TableLookupLanes(load(texels), order_);
    if (!kShrinking) return picked;
    return hn::IfThenElse(near_, picked, hn::TableLookupLanes(load(texels + lanes()), order_));
  }

 private:
  decltype(hn::IndicesFromVec(d32, Ints())) order_;
  hn::Mask<D32> near_;
};

// The taps of a line of pixels, kept for reuse.
template <typename Kernel, int kCount>
struct TapTable {
  HWY_INLINE void fill(Fixed start, Fixed step, const Footprint& footprint, int count) {
    for (int i = 0; i < count; i += lanes()) {
      const Taps taps = taps_at<Kernel>(start + i * step, step, footprint);
      hn::Store(taps.index, di32, index + i);
      hn::Store(taps.weights.first, d32, first + i);
      hn::Store(taps.weights.second, d32, second + i);
    }
  }

  alignas(64) int32_t index[kCount];
  alignas(64) uint32_t first[kCount];
  alignas(64) uint32_t second[kCount];
};

constexpr Size kLargestPiece{1024, 32};

// Filters down the page, a row of the box at a time.
template <typename Kernel, bool kOpaque>
class RowFilter {
 public:
  HWY_INLINE RowFilter(const Page& page, const Sampling& sampling, Box box, SampleMode mode)
      : rows_(page.rows()),
        footprint_(sampling.v.footprint),
        // A page's rows start on cache lines, so loads from the start of a block do not straddle them.
        skipped_(mode.flat ? 0 : texel_of(sampling.u.at(box.x.begin, 0)) % lanes()),
        first_(texel_of(sampling.u.at(box.x.begin, 0)) - skipped_),
        count_(mode.flat ? 1
                         : texel_of(sampling.u.at(box.x.end - 1, 0)) + sampling.u.footprint.taps() - first_) {
    taps_.fill(sampling.v.at(0, box.y.begin), sampling.v.per_y, footprint_, box.y.size());
  }

  // The texels from the box's first on. They last until the next row but one is asked for.
  HWY_INLINE const Pixel* row(int y) {
    const int copied = Kernel::copied_tap(taps_.first[y], footprint_);
    return (copied >= 0 ? source(y, copied) : filtered(y)) + skipped_;
  }

 private:
  HWY_INLINE const Pixel* source(int y, int tap) const { return rows_[taps_.index[y] + tap] + first_; }

  HWY_NOINLINE HWY_FLATTEN const Pixel* filtered(int y) {
    const Weights weights{hn::Set(d32, taps_.first[y]), hn::Set(d32, taps_.second[y])};
    const Kernel kernel{kOpaque};
    const int count = count_;
    const auto filter = [&](bool wide) PARALLAX_LAMBDA {
      const Pixel* rows[Kernel::kMostTaps];
      PARALLAX_UNROLL for (int tap = 0; tap < Kernel::kMostTaps; ++tap) rows[tap] = source(y, tap);
      for (int x = 0; x < count; x += lanes()) {
        store(kernel.filter(wide, weights, [&](int tap) PARALLAX_LAMBDA { return load(rows[tap] + x); }),
              filtered_[y % 2] + x);
      }
    };
    footprint_.taps() == Kernel::kMostTaps ? filter(true) : filter(false);
    return filtered_[y % 2];
  }

  Page::Rows rows_;
  const Footprint& footprint_;
  int skipped_;
  int first_;
  int count_;
  TapTable<Kernel, kLargestPiece.height> taps_;
  alignas(64) Pixel filtered_[2][Page::kLargest.width + kRowSlack];
};

// Most of a frame is opaque, so that case has loops of its own, with nothing to decide inside them.
template <typename Kernel, bool kOpaque>
HWY_NOINLINE HWY_FLATTEN void sample_upright(const Page& page, const Sampling& sampling, Box box,
                                             SampleMode mode, View<Pixel> to) {
  const SampleAxis& u = sampling.u;
  const Fixed start = u.at(box.x.begin, 0) & (kTexel - 1);
  const bool wide = u.footprint.taps() == Kernel::kMostTaps;
  const Kernel kernel{kOpaque};
  const bool blend = !kOpaque && mode.over;
  const int width = box.x.size();
  RowFilter<Kernel, kOpaque> rows(page, sampling, box, mode);
  // across(texels, x) gives a vector of the box's row from that row of filtered texels.
  const auto each_row = [&](const auto& across) PARALLAX_LAMBDA {
    // A row is filtered down a turn early, since a load must wait for stores that it straddles.
    const Pixel* next = rows.row(0);
    for (int y = 0; y < box.y.size(); ++y) {
      const Pixel* texels = next;
      if (y + 1 < box.y.size()) next = rows.row(y + 1);
      Pixel* const row = to.row(y);
      for (int x = 0; x < width; x += lanes()) {
        __builtin_prefetch(next + x);
        put(across(texels, x), row + x, width - x, blend);
      }
    }
  };

  if (mode.flat) return each_row([](const Pixel* texels, int) PARALLAX_LAMBDA { return broadcast(*texels); });

  if (u.per_x == kTexel && !wide) {
    const Weights weights = taps_at<Kernel>(start, 0, u.footprint).weights;
    if (const int tap = Kernel::copied_tap(hn::GetLane(weights.first), u.footprint); tap >= 0) {
      return each_row([tap](const Pixel* texels, int x) PARALLAX_LAMBDA { return load(texels + x + tap); });
    }
    return each_row([&](const Pixel* texels, int x) PARALLAX_LAMBDA {
      return kernel.filter(false, weights, [&](int tap) PARALLAX_LAMBDA { return load(texels + x + tap); });
    });
  }

  TapTable<Kernel, kLargestPiece.width> columns;
  columns.fill(start, u.per_x, u.footprint, box.x.size());
  const auto scaled = [&](auto shrinking) PARALLAX_LAMBDA {
    each_row([&](const Pixel* texels, int x) PARALLAX_LAMBDA {
      const Picker<shrinking> pick(hn::Load(di32, columns.index + x) - hn::Set(di32, columns.index[x]));
      const Pixel* near = texels + columns.index[x];
      return kernel.filter(shrinking && wide,
                           {hn::Load(d32, columns.first + x), hn::Load(d32, columns.second + x)},
                           [&](int tap) PARALLAX_LAMBDA { return pick(near + tap); });
    });
  };
  if (u.per_x > kTexel || wide) return scaled(std::true_type());
  scaled(std::false_type());
}

// The texels in which the lanes of a vector start, if the first starts at `first`.
HWY_INLINE Span texels_of_lanes(Fixed first, Fixed step) {
  const auto [least, most] = std::minmax({texel_of(first), texel_of(first + (lanes() - 1) * step)});
  return {least, most + 1};
}

// A vector of pixels crosses a few rows of the page. Each of those is read as an upright page's row would be,
// and the lanes that need it keep what they picked. Where rows are flat, one column of taps is enough.
template <typename Kernel, bool kShrinking, bool kFlat>
HWY_FLATTEN void sample_rotated(const Page& page, const Sampling& sampling, Box box, SampleMode mode,
                                View<Pixel> to) {
  constexpr int kTaps = kShrinking ? Kernel::kMostTaps : Kernel::kFewestTaps;
  constexpr int kColumns = kFlat ? 1 : kTaps;
  const Page::Rows texel_rows = page.rows();
  const SampleAxis u = sampling.u;
  const SampleAxis v = sampling.v;
  const Kernel kernel{mode.opaque};
  for (int y = box.y.begin; y < box.y.end; ++y) {
    const Fixed row_u = u.at(box.x.begin, y);
    const Fixed row_v = v.at(box.x.begin, y);
    Pixel* const row = to.row(y - box.y.begin);
    for (int x = 0; x < box.x.size(); x += lanes()) {
      const Taps across = taps_at<Kernel>(row_u + x * u.per_x, u.per_x, u.footprint);
      const Taps down = taps_at<Kernel>(row_v + x * v.per_x, v.per_x, v.footprint);
      const int left =
          std::clamp(texels_of_lanes(row_u + x * u.per_x, u.per_x).begin, 0, texel_rows.stride - 1);
      const Span rows = texels_of_lanes(row_v + x * v.per_x, v.per_x);
      const Picker<kShrinking> pick(across.index - hn::Set(di32, left));
      // Plain arrays, since the standard's are not compiled for each instruction set.
      Pixels taps[kTaps][kColumns];
      PARALLAX_UNROLL for (int j = 0; j < kTaps; ++j) {
        const Pixel* texels = texel_rows[rows.begin + j] + left;
        PARALLAX_UNROLL for (int i = 0; i < kColumns; ++i) taps[j][i] = pick(texels + i);
      }
      // The lanes that start further down drop their top row of taps, and take a new bottom one.
      for (int top = rows.begin + 1; top < rows.end; ++top) {
        const auto further = hn::RebindMask(d32, down.index > hn::Set(di32, top - 1));
        const Pixel* texels = texel_rows[top + kTaps - 1] + left;
        PARALLAX_UNROLL for (int j = 0; j < kTaps; ++j) {
          PARALLAX_UNROLL for (int i = 0; i < kColumns; ++i) {
            taps[j][i] =
                hn::IfThenElse(further, j + 1 < kTaps ? taps[j + 1][i] : pick(texels + i), taps[j][i]);
          }
        }
      }
      Pixels columns[kTaps];
      PARALLAX_UNROLL for (int i = 0; i < kColumns; ++i) {
        columns[i] = kernel.filter(kShrinking && v.footprint.taps() == kTaps, down.weights,
                                   [&](int j) PARALLAX_LAMBDA { return taps[j][i]; });
      }
      const Pixels made = kFlat ? columns[0]
                                : kernel.filter(kShrinking && u.footprint.taps() == kTaps, across.weights,
                                                [&](int i) PARALLAX_LAMBDA { return columns[i]; });
      put(made, row + x, box.x.size() - x, mode.over);
    }
  }
}

template <typename Kernel>
void sample_with(const Page& page, const Sampling& sampling, Box box, SampleMode mode, View<Pixel> to) {
  if (!sampling.upright()) {
    const bool shrinking =
        std::abs(sampling.u.per_x) > kTexel ||
        std::max(sampling.u.footprint.taps(), sampling.v.footprint.taps()) == Kernel::kMostTaps;
    const auto general =
        shrinking ? sample_rotated<Kernel, true, false> : sample_rotated<Kernel, false, false>;
    const auto flat = shrinking ? sample_rotated<Kernel, true, true> : sample_rotated<Kernel, false, true>;
    return (mode.flat ? flat : general)(page, sampling, box, mode, to);
  }
  const auto upright =
      mode.opaque && !mode.over ? sample_upright<Kernel, true> : sample_upright<Kernel, false>;
  for (int y = 0; y < box.y.size(); y += kLargestPiece.height) {
    for (int x = 0; x < box.x.size(); x += kLargestPiece.width) {
      const Box piece = intersect(Box::of(kLargestPiece).moved(x, y), Box::of(box.size()));
      upright(page, sampling, piece.moved(box.x.begin, box.y.begin), mode, to.part(piece));
    }
  }
}

}  // namespace parallax::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
