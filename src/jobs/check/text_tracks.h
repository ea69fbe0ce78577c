#pragma once

#include <span>

#include "jobs/check/inspector.h"

// Where a scene's text is over time. Text must stay for a while to be read, so a few frames of each second
// tell all, and this is quick enough to do for every row of a batch.
namespace parallax {

bool shows_text(const PreparedLayer& layer);

struct TextSample {
  const FrameSample* frame = nullptr;
  // The bounds of the letters in the output, without the room around them.
  Rect letters;
  double opacity = 1;
};

// One text layer, for one unbroken stretch of time in which it has letters and some opacity.
struct TextTrack {
  // Half a second of samples from the ith on; or the last half second, or all if there are no more.
  std::span<const TextSample> half_second_from(size_t i) const;
  // How far a side of the letters strays in that half second, as a share of the frame's size.
  double movement(size_t i, int axis, bool high) const;
  // Whether it is in view, at least half opaque, and still enough to be read.
  bool rests(size_t i) const;

  const Inspector* inspector = nullptr;
  const PreparedLayer* layer = nullptr;
  // Frames from one sample to the next.
  int64_t step = 1;
  std::vector<TextSample> samples;
};

// As a share of the frame's size in half a second: a title that drifts or grows by less is at rest.
constexpr double kRestingMovement = 0.025;

class TextTracks {
 public:
  TextTracks(const PreparedScene& scene, PageCache& pages);

  // Those of a scene come before those of its shots, and each scene's run back to front.
  const std::vector<TextTrack>& all() const { return tracks_; }
  // A few frames, in order, that between them show each text at rest.
  std::vector<int64_t> key_frames() const;

 private:
  Inspectors inspectors_;
  std::vector<TextTrack> tracks_;
};

}  // namespace parallax
