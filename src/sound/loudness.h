#pragma once

#include "sound/limiter.h"

namespace parallax {

struct Levelling {
  Limiter limiter;
  // The loudness that it gives. That is off target only if the track is silent, or is all peaks.
  double lufs = 0;
};

// Finds the gain and the limiter that bring the track's first `length` samples to `lufs`, with true peaks
// under -1 dB, as they come out of `round_trip`. The track is played a few times over.
Levelling level_to(double lufs, const Track& track, int64_t length, const RoundTrip& round_trip);

// The track at that loudness, for mixing with others. It is measured once, when it is first played.
Track levelled(Track track, double lufs, int64_t length);

}  // namespace parallax
