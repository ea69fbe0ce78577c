#pragma once

#include "media/output/output.h"

namespace parallax {

// A shard's even share of `count` things.
FrameRange share_of(int64_t count, const Shard& shard);

// The parts of a video that are encoded apart, each by one worker and from a keyframe. Where they start
// never depends on the threads, so neither do the file's bytes. A shard is a run of the whole video's pieces.
class Pieces {
 public:
  Pieces(const FrameSource& source, const Output& output);

  int64_t count() const { return own_.count; }
  FrameRange operator[](int64_t i) const { return between(own_.first + i, own_.first + i + 1); }
  FrameRange frames() const { return between(own_.first, own_.end()); }
  // Groups the pieces into runs, each for one of so many workers to make in turn. A piece is a run of its
  // own, unless a clip plays on into it: a worker that started there would decode the clip from its last
  // keyframe.
  std::vector<FrameRange> runs(int workers) const;

 private:
  int64_t start_of(int64_t piece) const;
  FrameRange between(int64_t piece, int64_t later_piece) const;

  const FrameSource& source_;
  // Not 0 if every piece but the last has just this many frames.
  int64_t fixed_length_ = 0;
  int64_t total_ = 1;
  FrameRange own_;
  // A run waits in memory until those before it are written.
  int64_t most_frames_in_a_run_;
};

}  // namespace parallax
