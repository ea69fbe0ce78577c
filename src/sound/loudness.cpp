#include "sound/loudness.h"

#include <algorithm>
#include <cmath>
#include <future>
#include <optional>

#include "media/audio/meters.h"

// The first guess is the gain that would do without a limiter. But the limiter takes loudness away, and a
// lossy codec adds peaks, each by an amount that depends on the sound. So a guess is measured as it will be
// heard, and corrected: the gain for the loudness, and the limiter's ceiling for the peaks.
namespace parallax {
namespace {

// In decibels.
constexpr double kHighestPeak = -1.1;
constexpr double kFirstCeiling = -1.5;
constexpr double kMostSqueeze = 30;

// Rounded, so that the last bits of the C library's logarithm do not reach the samples.
double in_hundredths(double decibels) { return std::round(decibels * 100) / 100; }

struct Measurement {
  double lufs = 0;
  double peak = 0;
};

Measurement measure(const Track& track, int64_t length, const RoundTrip& round_trip) {
  LoudnessMeter loudness;
  TruePeakMeter peaks;
  float peak = 0;
  round_trip(track.play(0), length, [&](std::span<const Stereo> samples) {
    loudness.add(samples);
    peak = std::max(peak, peaks.add(samples));
  });
  return {in_hundredths(loudness.lufs()), in_hundredths(20 * std::log10(double{peak}))};
}

// `squeeze` is the gain that only makes up for the limiter. The more of it is needed, the sooner the limiter
// has to let go after a peak, or no gain would be enough.
Limiter limiter_for(double gain, double squeeze, double ceiling) {
  return {static_cast<float>(from_decibels(gain)), static_cast<float>(from_decibels(ceiling)),
          static_cast<float>(1.03 + 0.03 * std::max(squeeze, 0.0)), true};
}

}  // namespace

Levelling level_to(double lufs, const Track& track, int64_t length, const RoundTrip& round_trip) {
  LoudnessMeter plain;
  pump(track.play(0), length, [&](std::span<const Stereo> samples) { plain.add(samples); });
  const bool measurable = std::isfinite(plain.lufs());
  const double plain_gain = measurable ? lufs - in_hundredths(plain.lufs()) : 0;
  const double most_gain = plain_gain + kMostSqueeze;
  double gain = plain_gain;
  double ceiling = kFirstCeiling;
  // The loudness that a decibel of gain adds, and how the last guess changed that and what it gave.
  double slope = 1;
  double step = 0;
  double last_lufs = 0;
  std::optional<Levelling> best;
  constexpr int kMostGuesses = 12;
  for (int guess = 1; guess <= kMostGuesses || !best; ++guess) {
    const Limiter limiter = limiter_for(gain, gain - plain_gain, ceiling);
    const Measurement measured = measure(limited(track, limiter), length, round_trip);
    const double miss = lufs - measured.lufs;
    const bool stuck = !measurable || !std::isfinite(miss) || (miss > 0 && gain >= most_gain);
    if (measured.peak > kHighestPeak) {
      ceiling -= measured.peak - kHighestPeak + 0.1 * guess;
    } else {
      if (!best || std::abs(miss) < std::abs(lufs - best->lufs)) best = {limiter, measured.lufs};
      if (stuck || std::abs(miss) <= (guess < 4 ? 0.1 : 0.25)) break;
    }
    if (stuck) continue;
    if (std::abs(step) > 0.2) slope = std::clamp((measured.lufs - last_lufs) / step, 0.1, 1.0);
    step = std::min(miss / slope, most_gain - gain);
    gain = std::min(gain + miss / slope, most_gain);
    last_lufs = measured.lufs;
  }
  return *best;
}

Track levelled(Track track, double lufs, int64_t length) {
  const std::shared_future found =
      std::async(std::launch::deferred, level_to, lufs, track, length, lossless_round_trip).share();
  return {track.begin, track.end,
          [track, found](int64_t first) { return limited(track, found.get().limiter).play(first); }};
}

}  // namespace parallax
