// A row is converted in runs that stay in the first cache. Each run's Cb and Cr are first interpolated to one
// sample a pixel, and then the matrix is applied. All of it is in 16-bit lanes: samples in 1/128 of an 8-bit
// level, and sums in 1/32, which leaves room for colours that are far out of gamut.
#include "pixel/yuv.h"

#include <cmath>

#include <cstring>

#include "pixel/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel/yuv.cpp"
#include <hwy/foreach_target.h>

#include "pixel/simd.h"

HWY_BEFORE_NAMESPACE();
namespace parallax::HWY_NAMESPACE {

using Chroma = YuvPicture::Chroma;

constexpr int kRun = 2048;
// A run, with room for the last vectors to spill over.
constexpr int kRunRoom = kRun + 8 * kMostLanes;

HWY_INLINE int word_lanes() { return 2 * lanes(); }

HWY_INLINE Words load_words(const uint16_t* from) { return hn::LoadU(d16, from); }
HWY_INLINE Words load_words(const uint8_t* from) {
  return hn::PromoteTo(d16, hn::LoadU(hn::Rebind<uint8_t, decltype(d16)>(), from));
}

template <typename Sample>
struct PlaneRow {
  PlaneRow(const YuvPicture& picture, int plane, int y, int sample_count)
      : samples(
            reinterpret_cast<const Sample*>(picture.planes[plane] + ptrdiff_t{y} * picture.strides[plane])),
        count(sample_count) {}

  // The samples from `x`. The last one stands for those past the end.
  HWY_INLINE Words at(int x) const {
    if (HWY_LIKELY(x + word_lanes() <= count)) return load_words(samples + x);
    Sample last[2 * kMostLanes];
    for (int i = 0; i < word_lanes(); ++i) last[i] = samples[std::min(x + i, count - 1)];
    return load_words(last);
  }

  const Sample* samples;
  int count;
};

// Writes a chroma plane's value at each pixel of `x`, whose start is even.
template <typename Sample>
HWY_INLINE void interpolate(const YuvPicture& picture, int plane, int y, Span x, uint16_t* to) {
  const auto samples_in = [](int pixels, Chroma axis) {
    return axis == Chroma::kFull ? pixels : (pixels + 1) / 2;
  };
  const int width = samples_in(picture.size.width, picture.across);
  const int last_row = samples_in(picture.size.height, picture.down) - 1;
  const int row = picture.down == Chroma::kFull ? y : y / 2;
  const PlaneRow<Sample> near(picture, plane, row, width);
  const PlaneRow<Sample> far(picture, plane, std::clamp(row + y % 2 * 2 - 1, 0, last_row), width);
  const int far_quarters = picture.down == Chroma::kFull       ? 0
                           : picture.down == Chroma::kOnPixels ? y % 2 * 2
                                                               : 1;
  const Words near_weight = hn::Set(d16, static_cast<uint16_t>((4 - far_quarters) << (13 - picture.bits)));
  const Words far_weight = hn::Set(d16, static_cast<uint16_t>(far_quarters << (13 - picture.bits)));
  const auto column = [&](int i) HWY_ATTR { return near.at(i) * near_weight + far.at(i) * far_weight; };

  if (picture.across == Chroma::kFull) {
    for (int i = 0; i < x.size(); i += word_lanes()) hn::StoreU(column(x.begin + i), d16, to + i);
    return;
  }
  // The run's samples, with a neighbour on each side.
  HWY_ALIGN uint16_t memory[kRunRoom];
  uint16_t* const samples = memory + word_lanes();
  const int first = x.begin / 2;
  const int count = (x.size() + 1) / 2;
  samples[-1] = hn::GetLane(column(std::max(first - 1, 0)));
  for (int i = 0; i < count; i += word_lanes()) hn::Store(column(first + i), d16, samples + i);
  hn::StoreU(hn::Set(d16, hn::GetLane(column(std::min(first + count, width - 1)))), d16, samples + count);
  for (int i = 0; i < count; i += word_lanes()) {
    Words even = load_words(samples + i);
    Words odd = hn::AverageRound(even, load_words(samples + i + 1));
    if (picture.across == Chroma::kBetweenPixels) {
      odd = hn::AverageRound(even, odd);
      even = hn::AverageRound(even, hn::AverageRound(even, load_words(samples + i - 1)));
    }
    hn::StoreInterleaved2(even, odd, d16, to + ptrdiff_t{2} * i);
  }
}

template <typename Sample>
HWY_INLINE void convert_run(const YuvPicture& picture, int y, Span x, Rgba* to) {
  HWY_ALIGN uint16_t cb[kRunRoom];
  HWY_ALIGN uint16_t cr[kRunRoom];
  const int odd_start = x.begin % 2;
  interpolate<Sample>(picture, 1, y, {x.begin - odd_start, x.end}, cb);
  interpolate<Sample>(picture, 2, y, {x.begin - odd_start, x.end}, cr);

  // R = Y + 2 (1 − kr) Cr, B = Y + 2 (1 − kb) Cb, and G is what is left of Y = kr R + kg G + kb B.
  const double kr = picture.red_share;
  const double kb = picture.blue_share;
  const double kg = 1 - kr - kb;
  const double whole_range = 256 - 256.0 / (1 << picture.bits);
  const auto weight = [&](double value, double limited_range) HWY_ATTR {
    return hn::Set(di16, static_cast<int16_t>(
                             std::lround(value * 255 / (picture.full_range ? whole_range : limited_range))));
  };
  // MulHigh divides by 2^16. Luma comes in 1/128 of a level, and centred chroma in 1/256.
  const Shorts y_weight = weight(1 << 14, 219);
  const Shorts cr_to_red = weight((1 << 14) * (1 - kr), 224);
  const Shorts cb_to_blue = weight((1 << 14) * (1 - kb), 224);
  const Shorts cr_to_green = weight((1 << 14) * (1 - kr) * kr / kg, 224);
  const Shorts cb_to_green = weight((1 << 14) * (1 - kb) * kb / kg, 224);
  const Shorts black = hn::Set(di16, picture.full_range ? 0 : 16 * 128);
  const Words luma_scale = hn::Set(d16, static_cast<uint16_t>(1 << (15 - picture.bits)));
  const auto centred = [](Words chroma)
                           HWY_ATTR { return hn::BitCast(di16, (chroma + chroma) ^ hn::Set(d16, 0x8000)); };
  const auto level = [](Shorts sum) HWY_ATTR {
    return hn::BitCast(d16, hn::Min(hn::Max(hn::ShiftRight<5>(sum), hn::Zero(di16)), hn::Set(di16, 255)));
  };

  const bool has_alpha = picture.planes[3] != nullptr;
  const int alpha_shift = picture.bits - 8;
  const PlaneRow<Sample> lumas(picture, 0, y, picture.size.width);
  const PlaneRow<Sample> alphas(picture, has_alpha ? 3 : 0, y, picture.size.width);
  for (int i = 0; i < x.size(); i += word_lanes()) {
    const Shorts luma = hn::BitCast(di16, lumas.at(x.begin + i) * luma_scale) - black;
    // With half a level, to round.
    const Shorts grey = hn::MulHigh(luma, y_weight) + hn::Set(di16, 16);
    const Shorts u = centred(load_words(cb + odd_start + i));
    const Shorts v = centred(load_words(cr + odd_start + i));
    const Words red = level(grey + hn::MulHigh(v, cr_to_red));
    const Words green = level(grey - hn::MulHigh(u, cb_to_green) - hn::MulHigh(v, cr_to_green));
    const Words blue = level(grey + hn::MulHigh(u, cb_to_blue));
    const Words alpha =
        has_alpha ? hn::ShiftRightSame(alphas.at(x.begin + i), alpha_shift) : hn::Set(d16, 255);
    const Words rg = red | hn::ShiftLeft<8>(green);
    const Words ba = blue | hn::ShiftLeft<8>(alpha);
    if (HWY_LIKELY(i + word_lanes() <= x.size())) {
      hn::StoreInterleaved2(rg, ba, d16, reinterpret_cast<uint16_t*>(to + i));
    } else {
      uint16_t last[4 * kMostLanes];
      hn::StoreInterleaved2(rg, ba, d16, last);
      std::memcpy(to + i, last, (x.size() - i) * sizeof(Rgba));
    }
  }
}

HWY_FLATTEN void convert_from_yuv(const YuvPicture& picture, int y, Span x, Rgba* to) {
  for (int begin = x.begin; begin < x.end; begin += kRun) {
    const Span run{begin, std::min(begin + kRun, x.end)};
    if (picture.bits == 8) {
      convert_run<uint8_t>(picture, y, run, to + (begin - x.begin));
    } else {
      convert_run<uint16_t>(picture, y, run, to + (begin - x.begin));
    }
  }
}

}  // namespace parallax::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace parallax {

HWY_EXPORT(convert_from_yuv);

void convert_from_yuv(const YuvPicture& picture, int y, Span x, Rgba* to) {
  HWY_DYNAMIC_DISPATCH(convert_from_yuv)(picture, y, x, to);
}

}  // namespace parallax
#endif
