#pragma once

#include <algorithm>
#include <vector>

#include "base/files.h"
#include "base/maths.h"
#include "media/audio/samples.h"

// A mix is a tree of tracks. The leaves play files, and the functions here and in splice.h, ducking.h and
// loudness.h make one track from others. A track only describes its sound. Playing it opens a stream, which
// holds all the state and opens a file only while that is heard. So a track can be played from any time, and
// several times at once, and memory does not depend on its length.
namespace parallax {

// Later than any scene ends, in samples.
constexpr int64_t kForever = int64_t{1} << 60;

// Sound on a timeline. Times are in samples, and may be negative.
struct Track {
  // It is silent before `begin`, and from `end` on.
  int64_t begin = 0;
  int64_t end = 0;
  // A stream that starts at the given time.
  std::function<SampleStream(int64_t)> play = [](int64_t) -> SampleStream {
    return [](std::span<Stereo> out) { std::fill(out.begin(), out.end(), Stereo{}); };
  };

  bool empty() const { return end <= begin; }
};

// A stream of whatever `refill` appends to its argument, call after call, less the first `skip` samples.
SampleStream buffered(std::function<void(std::vector<Stereo>&)> refill, int64_t skip = 0);

// A sound file, from time 0. Fails if it cannot be decoded to its end.
Track file_track(const fs::path& file);

// Plays the part from `begin` to `end` once, and keeps it in memory.
Track stored(const Track& track, int64_t begin, int64_t end);

Track sum(std::vector<Track> tracks);

Track delayed(Track track, int64_t samples);

// `gain` is a function of time in seconds. It is followed in steps of 2 ms, so a jump does not click.
Track amplified(Track track, std::function<double(double)> gain);

// Only what lies between two times in seconds, which may be infinite. Where that cuts into the sound, the
// short fade comes just before the cut, at both ends. So a drum hit right on a cut keeps its edge, and what
// ends at a cut fades out as what begins there fades in.
Track cut(Track track, double from, double until);

// A span of time in seconds, with a linear fade inside each end.
struct Window {
  double from = 0;
  double until = 0;
  double fade_in = 0;
  double fade_out = 0;
};

// Applies the window's fades, and cuts nothing.
Track faded(Track track, const Window& window);

inline double from_decibels(double decibels) { return maths::pow(10, decibels / 20); }

}  // namespace parallax
