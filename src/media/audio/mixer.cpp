#include "media/audio/mixer.h"

#include <algorithm>

#include "base/error.h"

namespace parallax {
namespace {

// 5 ms: the time in which the limiter turns down.
constexpr int kBlock = 240;
// It turns up again by this factor each block, or 6 dB in a third of a second.
constexpr float kRelease = 1.01F;
// 1 dB below full scale, since lossy codecs overshoot.
constexpr float kCeiling = 0.89F;

float most_gain_for(const std::vector<Stereo>& block) {
  float peak = kCeiling;
  for (const Stereo& sample : block) peak = std::max({peak, std::abs(sample[0]), std::abs(sample[1])});
  return kCeiling / peak;
}

}  // namespace

Voice::Voice(AudioClip clip, int64_t scene_end)
    : clip_(std::move(clip)),
      begin_(to_samples(clip_.at)),
      period_(samples_in_file(clip_.file) - to_samples(clip_.start)),
      end_(scene_end) {
  if (clip_.duration) end_ = std::min(end_, begin_ + to_samples(*clip_.duration));
  if (!clip_.loop || period_ <= 0) end_ = std::min(end_, begin_ + period_);
  heard_from_ = begin_;
  heard_until_ = end_;
  for (const AudioWindow& window : clip_.windows) {
    heard_from_ = std::max(heard_from_, to_samples(window.from));
    heard_until_ = std::min(heard_until_, to_samples(window.to));
  }
}

void Voice::add_to(std::span<Stereo> mix, int64_t now) {
  const int64_t last = std::min(heard_until_, now + std::ssize(mix));
  for (int64_t time = std::max(heard_from_, now); time < last;) {
    const int64_t place = (time - begin_) % period_;
    for (const Stereo& sample : read(place, std::min(last - time, period_ - place))) {
      const float gain = gain_at(time);
      for (const int side : {0, 1}) {
        // A file of floats may hold anything.
        if (const float level = sample[side] * gain; std::abs(level) < 1e9F) mix[time - now][side] += level;
      }
      ++time;
    }
  }
}

// At least one sample, from `location` samples after the clip's `start`.
std::span<const Stereo> Voice::read(int64_t place, int64_t most) {
  const auto open_at = [&](int64_t offset) {
    reader_.emplace(clip_.file).skip(to_samples(clip_.start) + offset);
  };
  const auto decode = [&](int64_t count) {
    const std::span<const Stereo> samples = reader_ ? reader_->read(count) : std::span<const Stereo>{};
    if (samples.empty()) fail("{}: the file changed during the render", clip_.file.string());
    return samples;
  };
  constexpr int64_t kLongestKept = 10 * kSampleRate;
  if (!clip_.loop || period_ > kLongestKept) {
    if (!reader_ || place == 0) open_at(place);
    return decode(most);
  }
  if (kept_.empty()) open_at(0);
  while (std::ssize(kept_) < period_) {
    std::ranges::copy(decode(period_ - std::ssize(kept_)), std::back_inserter(kept_));
  }
  return std::span(kept_).subspan(place, most);
}

float Voice::gain_at(int64_t time) const {
  const auto ramp = [](int64_t samples, double seconds) {
    return seconds > 0 ? std::min(static_cast<double>(samples) / (seconds * kSampleRate), 1.0) : 1.0;
  };
  double gain = clip_.gain * ramp(time - begin_, clip_.fade_in) * ramp(end_ - 1 - time, clip_.fade_out);
  for (const AudioWindow& window : clip_.windows) {
    gain *= ramp(time - to_samples(window.from), window.fade_in) *
            ramp(to_samples(window.to) - time, window.fade_out);
  }
  return static_cast<float>(gain);
}

Mixer::Mixer(const std::vector<AudioClip>& clips, int64_t first, int64_t scene_end) : now_(first) {
  for (const AudioClip& clip : clips) voices_.emplace_back(clip, scene_end);
  ahead_ = sum_block();
  gain_ = most_gain_for(ahead_);
}

std::vector<Stereo> Mixer::next(int64_t count) {
  while (std::ssize(ready_) < count) limit_block();
  std::vector<Stereo> samples(ready_.begin(), ready_.begin() + count);
  ready_.erase(ready_.begin(), ready_.begin() + count);
  return samples;
}

std::vector<Stereo> Mixer::sum_block() {
  std::vector<Stereo> block(kBlock);
  for (Voice& voice : voices_) voice.add_to(block, now_);
  now_ += kBlock;
  voices_.remove_if([&](const Voice& voice) { return voice.over(now_); });
  return block;
}

// The gain slides between two values that both suit the block, so no sample passes the ceiling.
void Mixer::limit_block() {
  const std::vector<Stereo> block = std::exchange(ahead_, sum_block());
  const float target = std::min({gain_ * kRelease, most_gain_for(block), most_gain_for(ahead_)});
  for (int i = 0; i < kBlock; ++i) {
    const float gain = std::lerp(gain_, target, static_cast<float>(i) / kBlock);
    ready_.push_back({block[i][0] * gain, block[i][1] * gain});
  }
  gain_ = target;
}

}  // namespace parallax
