#pragma once

#include <future>

#include "sound/track.h"

namespace parallax {

// Times in seconds.
struct Interval {
  double from = 0;
  double until = 0;
};

// When a track is heard, in order of time. The track is played to find that out, once, when it is first
// needed.
using Activity = std::shared_future<std::vector<Interval>>;
Activity activity_of(Track track);

// Changes the track's level by `decibels` while any of the others is heard. It is already down when they
// begin, and stays down through short pauses.
Track ducked(Track track, std::vector<Activity> under, double decibels);

}  // namespace parallax
