#include "media/audio/audio_reader.h"

#include <map>
#include <mutex>
#include <tuple>

#include "base/error.h"
#include "base/limits.h"

namespace parallax {
namespace {

// An M4A states where its sound ends, but FFmpeg 5 also gives the padding that fills the last frame.
void drop_padding(AVFrame& frame, const Demuxer& file) {
  const AVStream& stream = file.stream();
  if (!file.is("mov") || frame.pts == AV_NOPTS_VALUE || stream.start_time == AV_NOPTS_VALUE) return;
  const int64_t left = av_rescale_q(av_sat_sub64(av_sat_add64(stream.start_time, stream.duration), frame.pts),
                                    stream.time_base, {1, frame.sample_rate});
  if (left > 0 && left < frame.nb_samples) frame.nb_samples = static_cast<int>(left);
}

}  // namespace

AudioReader::AudioReader(const fs::path& path) : decoder_(path, AVMEDIA_TYPE_AUDIO) {}

std::span<const Stereo> AudioReader::read(int64_t most) {
  while (used_ == samples_.size()) {
    if (!refill()) return {};
  }
  const std::span<const Stereo> part(&samples_[used_], std::min<size_t>(most, samples_.size() - used_));
  used_ += part.size();
  return part;
}

int64_t AudioReader::skip(int64_t count) {
  int64_t skipped = 0;
  while (skipped < count) {
    const int64_t step = std::ssize(read(count - skipped));
    if (step == 0) break;
    skipped += step;
  }
  return skipped;
}

bool AudioReader::refill() {
  samples_.clear();
  used_ = 0;
  const av::Frame frame = decoder_.next();
  // Files that were strung together may change their format on the way.
  const auto input =
      frame ? std::array{frame->sample_rate, frame->format, frame->ch_layout.nb_channels} : input_;
  if (resampler_ && (!frame || input != input_)) {
    resample(nullptr);
    resampler_.reset();
  }
  if (!frame) return !samples_.empty();
  if (!resampler_) {
    input_ = input;
    AVChannelLayout stereo{};
    av_channel_layout_default(&stereo, 2);
    SwrContext* resampler = nullptr;
    av::check(swr_alloc_set_opts2(&resampler, &stereo, AV_SAMPLE_FMT_FLT, kSampleRate, &frame->ch_layout,
                                  static_cast<AVSampleFormat>(frame->format), frame->sample_rate, 0, nullptr),
              decoder_.failure());
    resampler_.reset(resampler);
    // Mono goes to both sides at full level, as in a player; by default it would lose 3 dB.
    constexpr double kBothSides[] = {1, 1};
    if (frame->ch_layout.nb_channels == 1) {
      av::check(swr_set_matrix(resampler, kBothSides, 1), decoder_.failure());
    }
    av::check(swr_init(resampler), decoder_.failure());
  }
  drop_padding(*frame, decoder_.file());
  resample(frame.get());
  return true;
}

// Appends the frame, or with null what the resampler still holds.
void AudioReader::resample(const AVFrame* frame) {
  const int count = frame ? frame->nb_samples : 0;
  const int room = av::check(swr_get_out_samples(resampler_.get(), count), decoder_.failure());
  const size_t before = samples_.size();
  samples_.resize(before + room);
  auto* to = reinterpret_cast<uint8_t*>(samples_.data() + before);
  const auto** from = frame ? const_cast<const uint8_t**>(frame->extended_data) : nullptr;
  samples_.resize(before +
                  av::check(swr_convert(resampler_.get(), &to, room, from, count), decoder_.failure()));
}

int64_t samples_in_file(const fs::path& path) {
  static std::mutex mutex;
  static std::map<std::tuple<fs::path, uintmax_t, fs::file_time_type>, int64_t> known;
  // AudioReader reports a file that cannot be read.
  std::error_code ignored;
  const std::tuple version{fs::absolute(path), fs::file_size(path, ignored),
                           fs::last_write_time(path, ignored)};
  const std::lock_guard lock(mutex);
  if (const auto found = known.find(version); found != known.end()) return found->second;
  const int64_t limit = to_samples(limits::kSoundSeconds);
  const int64_t length = AudioReader(path).skip(limit + 1);
  if (length > limit) {
    fail("{}: the sound is longer than the limit of {} s", path.string(), limits::kSoundSeconds);
  }
  return known[version] = length;
}

}  // namespace parallax
