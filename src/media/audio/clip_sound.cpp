// A sound file is played by counting its samples. A video's sound has to follow its timestamps instead, as
// its picture does: a recording may have gaps, and a sound card's clock drifts. So the samples are played in
// runs. A run starts at a frame's timestamp, is stretched a little if it drifts, and ends where the
// timestamps jump.
#include "media/audio/clip_sound.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "media/audio/resampler.h"
#include "media/decoder.h"

namespace parallax {
namespace {

// In seconds of the file. Many files round their timestamps to a millisecond, and a lost frame is about 20.
constexpr double kLeastDrift = 0.0012;
constexpr double kLeastJump = 0.015;

Decoder decoder_near(const fs::path& path, double origin, double seconds) {
  // The decoder needs a run-up, and nearby starts share a place so that they give the very same samples.
  const double place = std::floor((seconds - 2) / 10) * 10;
  Demuxer file(path, AVMEDIA_TYPE_AUDIO);
  if (place > 0 && !file.seek(origin + place)) file = Demuxer(path, AVMEDIA_TYPE_AUDIO);
  file.skip_other_streams();
  return {std::move(file), 1};
}

// Before version 6, FFmpeg wrote Matroska with the picture late by the run-up of its Opus encoder.
double true_origin(const Demuxer& file, double origin) {
  const AVCodecParameters& sound = *file.stream().codecpar;
  const bool late = file.is("matroska") && sound.codec_id == AV_CODEC_ID_OPUS &&
                    std::abs(origin - to_seconds(sound.initial_padding)) < 0.001;
  return late ? 0 : origin;
}

class ClipSound {
 public:
  ClipSound(const fs::path& path, double origin, double speed, int64_t first)
      : decoder_(decoder_near(path, origin, to_seconds(first) * speed)),
        resampler_(kSampleRate / speed, decoder_.failure()),
        origin_(true_origin(decoder_.file(), origin)),
        speed_(speed),
        next_(decoder_.next()),
        now_(first) {}

  void read(std::span<Stereo> out) {
    while (!out.empty()) {
      if (!running_ && next_ && now_ >= end()) start_run();
      // A run is kept ahead by the length of the fade at its end.
      if (running_ && now_ + kCutFade >= end()) {
        extend_run();
        continue;
      }
      int64_t count = std::ssize(out);
      if (now_ >= begin_ && now_ < end()) {
        count = std::min(count, end() - now_ - (running_ ? kCutFade : 0));
        std::copy_n(samples_.begin() + (now_ - begin_), count, out.begin());
      } else {
        if (now_ < begin_) count = std::min(count, begin_ - now_);
        std::fill_n(out.begin(), count, Stereo{});
      }
      now_ += count;
      out = out.subspan(count);
    }
  }

 private:
  int64_t end() const { return begin_ + std::ssize(samples_); }

  // Where the next frame belongs. One without a timestamp follows the last.
  int64_t due() const {
    if (next_->pts == AV_NOPTS_VALUE) return end() + resampler_.held_back();
    const double seconds = static_cast<double>(next_->pts) * av_q2d(decoder_.file().stream().time_base);
    return to_samples(std::clamp((seconds - origin_) / speed_, -1e12, 1e12));
  }

  void start_run() {
    begin_ = due();
    samples_.clear();
    running_ = true;
  }

  void extend_run() {
    const int64_t played = std::clamp<int64_t>(now_ - begin_, 0, std::ssize(samples_));
    samples_.erase(samples_.begin(), samples_.begin() + played);
    begin_ += played;
    const int64_t early = next_ ? due() - end() - resampler_.held_back() : 0;
    const double drift = std::abs(to_seconds(early)) * speed_;
    if (!next_ || drift > kLeastJump) return end_run();
    // Half a percent, which is too little to hear.
    constexpr int64_t kMostStretch = kSampleRate / 200;
    if (drift > kLeastDrift)
      resampler_.lengthen(static_cast<int>(std::clamp(early, -kMostStretch, kMostStretch)));
    resampler_.convert(*next_, samples_);
    next_ = decoder_.next();
  }

  void end_run() {
    resampler_.flush(samples_);
    const int64_t count = std::min(kCutFade, std::ssize(samples_));
    for (int64_t i = 0; i < count; ++i) scale(samples_[samples_.size() - 1 - i], cut_gain(i));
    running_ = false;
  }

  Decoder decoder_;
  Resampler resampler_;
  double origin_;
  double speed_;
  // Decoded, but not yet in a run. Null at the end.
  av::Frame next_;
  int64_t now_;
  // What is at hand of the present run, and its time.
  std::vector<Stereo> samples_;
  int64_t begin_ = std::min<int64_t>(now_, 0);
  // Whether the run may go on.
  bool running_ = false;
};

}  // namespace

SampleStream play_clip_sound(const fs::path& path, double origin, double speed, int64_t first) {
  return std::bind_front(&ClipSound::read, std::make_shared<ClipSound>(path, origin, speed, first));
}

}  // namespace parallax
