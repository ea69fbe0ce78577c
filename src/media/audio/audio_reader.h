#pragma once

extern "C" {
#include <libswresample/swresample.h>
}

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "media/decoder.h"

namespace parallax {

// All sound is mixed and written as stereo at this rate.
constexpr int kSampleRate = 48000;
using Stereo = std::array<float, 2>;

inline int64_t to_samples(double seconds) { return std::llround(seconds * kSampleRate); }

// Decodes a sound file from its beginning, a little at a time.
class AudioReader {
 public:
  explicit AudioReader(const fs::path& path);

  // The next samples, `most` at most. They are valid until the next call, and none means the end.
  std::span<const Stereo> read(int64_t most);
  // Returns how many samples there were to skip. Seeking would not be exact.
  int64_t skip(int64_t count);

 private:
  bool refill();
  void resample(const AVFrame* frame);

  Decoder decoder_;
  av::Owned<SwrContext, swr_free> resampler_;
  // The rate, sample format and channels that the resampler was made for.
  std::array<int, 3> input_{};
  std::vector<Stereo> samples_;
  size_t used_ = 0;
};

// The file's length, found by decoding all of it. That is done once for as long as the file is unchanged.
int64_t samples_in_file(const fs::path& path);

}  // namespace parallax
