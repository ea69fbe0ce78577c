#include "media/audio/audio.h"

#include "base/error.h"
#include "media/audio/audio_reader.h"

namespace parallax {

void check_audio(const std::vector<AudioClip>& clips) {
  for (const AudioClip& clip : clips) {
    const int64_t length = samples_in_file(clip.file);
    if (to_samples(clip.start) >= length) {
      fail("{}: \"start\" is {} s, but the sound lasts only {:.3f} s", clip.file.string(), clip.start,
           static_cast<double>(length) / kSampleRate);
    }
  }
}

}  // namespace parallax
