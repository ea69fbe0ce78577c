#include "sound/ducking.h"

#include <algorithm>
#include <utility>

#include "base/maths.h"

namespace parallax {
namespace {

// The seconds that it takes to go down and to come back. A pause too short for both is bridged.
constexpr double kLeadIn = 0.25;
constexpr double kLeadOut = 0.5;

// Intervals must come in order of their beginnings.
void append(std::vector<Interval>& intervals, Interval next) {
  if (intervals.empty() || next.from > intervals.back().until + kLeadOut + kLeadIn) {
    intervals.push_back(next);
  } else {
    intervals.back().until = std::max(intervals.back().until, next.until);
  }
}

// Gives the mean square of each 10 ms of the track.
void for_each_power(const Track& track, const std::function<void(Interval, double)>& take) {
  constexpr int64_t kBlock = kSampleRate / 100;
  int64_t now = track.begin;
  const auto measure = [&](std::span<const Stereo> samples) {
    double total = 0;
    for (const Stereo& sample : samples) total += sample[0] * sample[0] + sample[1] * sample[1];
    take({to_seconds(now), to_seconds(now + kBlock)}, total / (2 * kBlock));
    now += kBlock;
  };
  pump(track.play(track.begin), track.end - track.begin, measure, kBlock);
}

// The threshold follows the track's own level, so that a recording's background noise does not count.
std::vector<Interval> find_activity(const Track& track) {
  double loudest = 0;
  for_each_power(track, [&](Interval, double power) { loudest = std::max(loudest, power); });
  // 30 dB below the loudest moment, and at least -70 dB.
  const double threshold = std::max(loudest * 1e-3, 1e-7);
  std::vector<Interval> intervals;
  for_each_power(track, [&](Interval block, double power) {
    if (power > threshold) append(intervals, block);
  });
  return intervals;
}

std::vector<Interval> union_of(const std::vector<Activity>& activities) {
  std::vector<Interval> all;
  for (const Activity& activity : activities)
    all.insert(all.end(), activity.get().begin(), activity.get().end());
  std::ranges::sort(all, {}, &Interval::from);
  std::vector<Interval> merged;
  for (const Interval interval : all) append(merged, interval);
  return merged;
}

// From 0, for not ducked, to 1.
double depth_at(const std::vector<Interval>& intervals, double time) {
  const auto next = std::ranges::upper_bound(intervals, time - kLeadOut, {}, &Interval::until);
  if (next == intervals.end()) return 0;
  const double away = std::max((next->from - time) / kLeadIn, (time - next->until) / kLeadOut);
  return maths::smoothstep(std::clamp(1 - away, 0.0, 1.0));
}

}  // namespace

Activity activity_of(Track track) {
  return std::async(std::launch::deferred, find_activity, std::move(track));
}

Track ducked(Track track, std::vector<Activity> under, double decibels) {
  const Activity any = std::async(std::launch::deferred, union_of, std::move(under));
  return amplified(std::move(track), [any, decibels](double time) {
    const double depth = depth_at(any.get(), time);
    return depth > 0 ? from_decibels(depth * decibels) : 1;
  });
}

}  // namespace parallax
