#pragma once

#include <vector>

#include "media/audio/resampler.h"
#include "media/decoder.h"

namespace parallax {

// Decodes a sound file from its beginning, a little at a time.
class AudioReader {
 public:
  explicit AudioReader(const fs::path& path);

  // Appends the next samples, of which there may be none. Gives false at the end.
  bool read(std::vector<Stereo>& samples);

 private:
  Decoder decoder_;
  Resampler resampler_{kSampleRate, decoder_.failure()};
  bool ended_ = false;
};

// The file's length, found by decoding all of it. That is done once for as long as the file is unchanged.
int64_t samples_in_file(const fs::path& path);

}  // namespace parallax
