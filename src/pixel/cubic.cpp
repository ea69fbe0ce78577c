#include "pixel/cubic.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <memory>
#include <mutex>

namespace parallax {
namespace {

// Widths are rounded to this part of a texel, so that a zoom needs few tables.
constexpr int kWidthSteps = 256;
// A pixel counts as at least this wide, or enlarged texels would show as squares.
constexpr double kNarrowest = 2.0 / 3;
constexpr int kWidest = 3;
constexpr int kSteepnessSteps = 8;

// How far to go from the sharp curve to the soft one. A pixel of one texel takes the sharp one, which copies
// on whole pixels. Enlarging softens it, so that edges do not ring. Shrinking softens it until, at two
// texels, it is as sharp as the half-size texture that then takes over.
// A steep angle, from 0 to 1, softens it too: the sharp curve's corners would make stars blink.
double softness(double width, double steepness) {
  const double turned = 0.9 * steepness;
  if (width < 1) return turned + 3 * (1 - width) * (1 - turned);
  return turned + std::min(0.85 * (width - 1) * (width - 1), 0.85);
}

// How wide the steady filter takes a pixel to be. Along a turned texture's axis, pixels follow one another
// at a longer interval than `step`, and a footprint of just that length leaves no gaps for stars to fall
// into.
double turned_width(double step, Vec2 turn) {
  const double width = step / std::max(std::abs(turn.x), std::abs(turn.y));
  // A slight turn is not worth two more taps.
  constexpr double kNearlyOne = 1.03;
  return width < kNearlyOne ? std::min(width, std::max(step, 1.0)) : width;
}

// The curve between two knots is their straight line, plus each knot's second difference times this, at a
// distance t from that knot. So a ramp stays a ramp, and nothing strays from its path.
double bend(double t, double soft) {
  // Gives back the contrast that the straight line loses between texels; a hard edge overshoots by 0.47 / 4.
  const double parabola = 0.47 * t * (1 - t);
  // The cubic of Mitchell and Netravali.
  const double mitchell = (1 - t) * (1 - t) * (t / 3 - (1 - t) / 18);
  return parabola + (mitchell - parabola) * soft;
}

// How much of the light of the texel from 0 to 1 lies before x.
double running_total(double x, double soft) {
  if (x <= -2 || x >= 3) return x < 0 ? 0 : 1;
  const double knot = std::floor(x);
  const double t = x - knot;
  const auto second_difference = [](double at) { return at == 0 ? -1 : at == 1 ? 1 : 0; };
  return std::clamp(x, 0.0, 1.0) + bend(t, soft) * second_difference(knot) +
         bend(1 - t, soft) * second_difference(knot + 1);
}

// Rounds each weight, then mends the total where that costs least.
std::array<int, CubicWeights::kMostTaps> rounded_weights(double width, double soft, int taps, double centre) {
  std::array<int, CubicWeights::kMostTaps> weights{};
  std::array<double, CubicWeights::kMostTaps> errors{};
  int missing = CubicWeights::kWhole;
  for (int tap = 0; tap < taps; ++tap) {
    const auto total = [&](double x) { return running_total(x - tap, soft); };
    const double exact =
        (total(centre + width / 2) - total(centre - width / 2)) / width * CubicWeights::kWhole;
    weights[tap] = static_cast<int>(std::lround(exact));
    errors[tap] = exact - weights[tap];
    missing -= weights[tap];
  }
  while (missing != 0) {
    const int step = missing > 0 ? 1 : -1;
    const auto most = std::max_element(errors.begin(), errors.begin() + taps,
                                       [step](double a, double b) { return a * step < b * step; });
    weights[most - errors.begin()] += step;
    *most -= step;
    missing -= step;
  }
  return weights;
}

void fill(CubicWeights& table, double width, double soft) {
  table.taps = width > 1 ? CubicWeights::kMostTaps : CubicWeights::kFewestTaps;
  for (int phase = 0; phase < CubicWeights::kPhases; ++phase) {
    const double centre = (table.taps - 1) / 2.0 + static_cast<double>(phase) / CubicWeights::kPhases;
    const auto weights = rounded_weights(width, soft, table.taps, centre);
    for (int tap = 0; tap < table.taps; ++tap) {
      const int byte = table.byte_of(tap);
      table.words[byte / 4][phase] |= uint32_t{static_cast<uint8_t>(-weights[tap])} << byte % 4 * 8;
    }
  }
}

}  // namespace

const CubicWeights& CubicWeights::for_pixel(double texels, Vec2 turn) {
  assert(texels >= 0 && texels <= 2);
  struct Entry {
    std::once_flag filled;
    std::unique_ptr<CubicWeights> table;
  };
  static std::array<std::array<Entry, kSteepnessSteps + 1>, kWidest * kWidthSteps + 1> entries;
  const auto width_steps = std::lround(std::max(turned_width(texels, turn), kNarrowest) * kWidthSteps);
  // From nothing at 8° off an axis to all at 22°.
  const double sine = std::min(std::abs(turn.x), std::abs(turn.y));
  const auto steepness_steps = std::lround(std::clamp((sine - 0.14) / 0.23, 0.0, 1.0) * kSteepnessSteps);
  Entry& entry = entries[width_steps][steepness_steps];
  std::call_once(entry.filled, [&] {
    const double width = static_cast<double>(width_steps) / kWidthSteps;
    entry.table = std::make_unique<CubicWeights>();
    fill(*entry.table, width, softness(width, static_cast<double>(steepness_steps) / kSteepnessSteps));
  });
  return *entry.table;
}

}  // namespace parallax
