#include "media/video/pieces.h"

#include "base/maths.h"
#include "media/video/video_format.h"

namespace parallax {

FrameRange share_of(int64_t count, const Shard& shard) {
  const int64_t first = count * (shard.index - 1) / shard.count;
  return {first, count * shard.index / shard.count - first};
}

Pieces::Pieces(const FrameSource& source, const Output& output)
    : source_(source), most_frames_in_a_run_(output.quality == Quality::kLossless ? 96 : 1280) {
  // A finished piece waits in memory, and lossless ones are large.
  constexpr int64_t kLongestLossless = 24;
  // Two seconds or so: a keyframe costs about as much as thirty other frames.
  constexpr int64_t kLongest = 128;
  constexpr int64_t kShortestToSplit = 30;
  const int64_t frames = source.count();
  if (video_format_of(output.path).intra_only) {
    total_ = frames;
  } else if (output.platform && output.platform->short_gops) {
    fixed_length_ = std::max<int64_t>(source.rate().count_in(0.5), 1);
    total_ = maths::ceil_div(frames, fixed_length_);
  } else if (frames >= kShortestToSplit) {
    // An even number, so that two cores finish together.
    total_ =
        2 * maths::ceil_div(frames, 2 * (output.quality == Quality::kLossless ? kLongestLossless : kLongest));
  }
  const Shard shard = output.shard.value_or(Shard{});
  if (total_ < shard.count) {
    total_ = shard.count;
    fixed_length_ = 0;
  }
  own_ = share_of(total_, shard);
}

std::vector<FrameRange> Pieces::runs(int workers) const {
  // Runs of equal length, as many for each worker.
  const int64_t rounds =
      std::max<int64_t>(maths::ceil_div(frames().count, workers * most_frames_in_a_run_), 1);
  const int64_t longest = maths::ceil_div(count(), workers * rounds);
  std::vector<FrameRange> runs;
  for (int64_t i = 0; i < count(); ++i) {
    const Motion motion = source_.motion((*this)[i].first);
    if (i > 0 && motion.footage && runs.back().count < longest) {
      ++runs.back().count;
    } else {
      runs.push_back({i, 1});
    }
  }
  return runs;
}

int64_t Pieces::start_of(int64_t piece) const {
  const int64_t frames = source_.count();
  if (fixed_length_ > 0) return std::min(piece * fixed_length_, frames);
  const int64_t even = frames * piece / total_;
  if (piece == 0 || piece == total_) return even;
  // A cut needs a keyframe anyway, so one nearby starts the piece for nothing.
  for (int64_t distance = 0; distance < frames / total_ / 4; ++distance) {
    if (source_.motion(even - distance).cut) return even - distance;
    if (source_.motion(even + distance).cut) return even + distance;
  }
  return even;
}

FrameRange Pieces::between(int64_t piece, int64_t later_piece) const {
  const int64_t first = start_of(piece);
  return {first, start_of(later_piece) - first};
}

}  // namespace parallax
