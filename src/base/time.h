#pragma once

#include <cmath>

namespace parallax {

// Sums of durations are not exact, so times this close count as equal.
constexpr double kSameTime = 1e-7;

// A time on a clock that starts at `origin`, to the nanosecond: so 0.3 is exactly 0.2 after 0.1.
inline double time_since(double origin, double time) {
  return origin == 0 ? time : std::round((time - origin) * 1e9) / 1e9;
}

}  // namespace parallax
