#include "media/output/palette.h"

#include <libimagequant.h>

#include <algorithm>
#include <climits>
#include <memory>
#include <new>

#include "base/os/system.h"
#include "pixel/dither.h"

namespace parallax {
namespace {

using Color = std::array<int, 3>;

// How much the eye minds an error in red, green and blue.
constexpr Color kWeights{3, 4, 2};

int weighted_dot(Color a, Color b) {
  return kWeights[0] * a[0] * b[0] + kWeights[1] * a[1] * b[1] + kWeights[2] * a[2] * b[2];
}

Color operator-(Color a, Color b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }

template <typename T>
std::unique_ptr<T, void (*)(T*)> owned(T* object, void (*destroy)(T*)) {
  if (object == nullptr) throw std::bad_alloc();
  return {object, destroy};
}

// At most 255 colours, as 0xffRRGGBB.
std::vector<uint32_t> quantize(const Histogram& histogram) {
  // Its sums are in floating point, so they would depend on its threads.
  keep_openmp_on_this_thread();
  std::vector<liq_histogram_entry> entries;
  for (const auto& [color, weight] : histogram.entries()) {
    entries.push_back({{color.r, color.g, color.b, color.a}, weight});
  }
  const auto settings = owned(liq_attr_create(), liq_attr_destroy);
  liq_set_max_colors(settings.get(), Palette::kClear);
  const auto input = owned(liq_histogram_create(settings.get()), liq_histogram_destroy);
  constexpr double kSrgb = 0;
  liq_result* made = nullptr;
  // The input is valid, so only memory can fail.
  if (liq_histogram_add_colors(input.get(), settings.get(), entries.data(), static_cast<int>(entries.size()),
                               kSrgb) != LIQ_OK ||
      liq_histogram_quantize(input.get(), settings.get(), &made) != LIQ_OK) {
    throw std::bad_alloc();
  }
  const auto result = owned(made, liq_result_destroy);
  const liq_palette& palette = *liq_get_palette(result.get());
  std::vector<uint32_t> colors(palette.count);
  std::transform(palette.entries, palette.entries + palette.count, colors.begin(), [](liq_color c) {
    return packed_color({c.r, c.g, c.b, c.a});
  });
  return colors;
}

}  // namespace

Palette::Palette(const Histogram& histogram, bool opaque) {
  const std::set<uint32_t>& exact = histogram.exact_colors();
  const bool fits = exact.size() <= Histogram::kMostExactColors - (opaque ? 0 : 1);
  std::vector<uint32_t> chosen = fits ? std::vector(exact.begin(), exact.end()) : quantize(histogram);
  if (chosen.empty()) chosen.push_back(packed_color({}));
  // The encoder takes the most transparent entry for the clear one.
  std::fill_n(entries_.begin(), kClear, packed_color({}));
  std::ranges::copy(chosen, entries_.begin());
  for (const uint32_t color : chosen) {
    const auto channel = [color](int shift) { return static_cast<int>(color >> shift & 255); };
    colors_.push_back({channel(16), channel(8), channel(0)});
  }
}

int Palette::nearest(Color color, int except) const {
  int best = 0;
  int least = INT_MAX;
  for (int i = 0; i < std::ssize(colors_); ++i) {
    const int distance = weighted_dot(color - colors_[i], color - colors_[i]);
    if (distance < least && i != except) std::tie(least, best) = std::pair(distance, i);
  }
  return best;
}

Palette::Blend Palette::blend_for(Color color) const {
  const int first = nearest(color);
  const Color error = color - colors_[first];
  // The partner lies on the colour's other side.
  const int second = nearest(color - (colors_[first] - color), first);
  const Color step = colors_[second] - colors_[first];
  const int length = weighted_dot(step, step);
  // Colours far apart would show as speckles rather than blend.
  constexpr int kFarApart = 9 * 32 * 32;
  const int share =
      length == 0 || length > kFarApart ? 0 : (64 * weighted_dot(error, step) + length / 2) / length;
  return {static_cast<uint8_t>(first), static_cast<uint8_t>(second),
          static_cast<uint8_t>(std::clamp(share, 0, 64))};
}

void Palette::map(View<const Rgba> picture, View<uint8_t> to) const {
  for (int y = 0; y < picture.size.height; ++y) {
    std::array<int, 8> ranks;
    for (int x = 0; x < 8; ++x) ranks[x] = bayer_rank(x, y);
    const Rgba* const pixels = picture.row(y);
    uint8_t* const entries = to.row(y);
    for (int x = 0; x < picture.size.width; ++x) {
      const Rgba p = pixels[x];
      const uint32_t color = packed_color(p);
      std::atomic<Known>& slot = known_[color * 0x9e3779b1 >> (32 - kKnownBits)];
      Known known = slot.load(std::memory_order_relaxed);
      if (known.color != color) {
        known = {color, blend_for({p.r, p.g, p.b})};
        slot.store(known, std::memory_order_relaxed);
      }
      const uint8_t entry = ranks[x & 7] < known.blend.share ? known.blend.second : known.blend.first;
      entries[x] = p.a < kVisibleAlpha ? kClear : entry;
    }
  }
}

}  // namespace parallax
