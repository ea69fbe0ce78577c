#include "sound/limiter.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>

#include "media/audio/meters.h"

// The limiter works in blocks of 5 ms, and reads two blocks ahead. Over each block its gain slides between
// two values that both suit that block, so no sample passes the ceiling.
namespace parallax {
namespace {

constexpr int64_t kBlock = 240;
// However far it has turned down, it recovers as if from this gain. So it forgets all that is more than
// kMemory blocks old, and a stream that starts that much early gives the same samples as one from the start.
constexpr float kLowestGain = 0.001F;
constexpr int64_t kMemory = 720;

class BlockLimiter {
 public:
  BlockLimiter(SampleStream stream, const Limiter& limiter) : stream_(std::move(stream)), limiter_(limiter) {
    if (limiter.true_peaks) meter_.emplace();
  }

  void operator()(std::vector<Stereo>& samples) {
    while (ahead_.size() < 3) read_block();
    const float target = std::min(std::max(gain_, kLowestGain) * limiter_.release,
                                  limiter_.ceiling / std::max(ahead_[0].peak, ahead_[1].peak));
    samples = std::move(ahead_.front().samples);
    ahead_.pop_front();
    if (gain_ != 1 || target != 1) {
      const float slope = (target - gain_) / kBlock;
      for (int i = 0; i < kBlock; ++i) scale(samples[i], gain_ + slope * static_cast<float>(i));
    }
    gain_ = target;
  }

 private:
  struct Block {
    std::vector<Stereo> samples;
    // At least the ceiling.
    float peak = 0;
  };

  void read_block() {
    std::vector<Stereo> samples(kBlock);
    stream_(samples);
    for (Stereo& sample : samples) scale(sample, limiter_.gain);
    // The meter lags, so its peak may be in the block before.
    const float true_peak = meter_ ? meter_->add(samples) : 0;
    if (!ahead_.empty()) ahead_.back().peak = std::max(ahead_.back().peak, true_peak);
    const float peak = std::max({limiter_.ceiling, true_peak, peak_of(samples)});
    ahead_.push_back({std::move(samples), peak});
  }

  SampleStream stream_;
  Limiter limiter_;
  std::optional<TruePeakMeter> meter_;
  std::deque<Block> ahead_;
  float gain_ = 1;
};

}  // namespace

Track limited(Track track, const Limiter& limiter) {
  track.play = [play = std::move(track.play), begin = track.begin, limiter](int64_t first) {
    const int64_t early = std::clamp(begin, first - kMemory * kBlock, first);
    const int64_t from = (maths::floor_div(early, kBlock) - 1) * kBlock;
    return buffered(BlockLimiter(play(from), limiter), first - from);
  };
  return track;
}

}  // namespace parallax
