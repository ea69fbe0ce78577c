#pragma once

#include "sound/track.h"

namespace parallax {

// The defaults only keep a mix from clipping.
struct Limiter {
  // Applied first.
  float gain = 1;
  // 1 dB below full scale, since lossy codecs overshoot.
  float ceiling = 0.89F;
  // The factor by which it turns up again every 5 ms. This one is 6 dB in a third of a second.
  float release = 1.01F;
  // Whether the peaks between samples count too.
  bool true_peaks = false;
};

// Turns the track down, smoothly and in time, wherever it would pass the ceiling.
Track limited(Track track, const Limiter& limiter);

}  // namespace parallax
