#include "media/audio/audio_reader.h"

#include "base/error.h"
#include "base/file_cache.h"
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

int64_t count_samples(const fs::path& path) {
  const int64_t limit = to_samples(limits::kSoundSeconds);
  int64_t length = 0;
  AudioReader reader(path);
  for (std::vector<Stereo> samples; length <= limit && reader.read(samples); samples.clear()) {
    length += std::ssize(samples);
  }
  if (length > limit) {
    fail("{}: the sound is longer than the limit of {} s", path.string(), limits::kSoundSeconds);
  }
  return length;
}

}  // namespace

AudioReader::AudioReader(const fs::path& path) : decoder_(path, AVMEDIA_TYPE_AUDIO) {}

bool AudioReader::read(std::vector<Stereo>& samples) {
  if (ended_) return false;
  if (const av::Frame frame = decoder_.next()) {
    drop_padding(*frame, decoder_.file());
    resampler_.convert(*frame, samples);
  } else {
    resampler_.flush(samples);
    ended_ = true;
  }
  return true;
}

int64_t samples_in_file(const fs::path& path) {
  static FileCache<int64_t> lengths;
  return lengths.get(path, [&] { return count_samples(path); });
}

}  // namespace parallax
