#pragma once

extern "C" {
#include <libswresample/swresample.h>
}

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "media/audio/samples.h"
#include "media/libav.h"

namespace parallax {

// The samples as floats, planar or not, or as 16-bit integers.
av::Frame frame_of(std::span<const Stereo> samples, AVSampleFormat format);

// Converts decoded sound of any kind to stereo floats, with `rate` of them for each of its seconds.
class Resampler {
 public:
  Resampler(double rate, std::string failure) : rate_(rate), failure_(std::move(failure)) {}

  // Appends the frame's samples, but for the last few, which are held back.
  void convert(const AVFrame& frame, std::vector<Stereo>& out);
  // Appends those, and starts afresh.
  void flush(std::vector<Stereo>& out);
  int64_t held_back() const;
  // Makes the next kSampleRate samples last so many samples longer, or shorter.
  void lengthen(int samples);

 private:
  void open(const AVFrame& frame);
  void append(const uint8_t* const* planes, int count, std::vector<Stereo>& out);

  double rate_;
  std::string failure_;
  av::Owned<SwrContext, swr_free> context_;
  // The rate, sample format and channels that the context was made for.
  std::array<int, 3> input_{};
  // The samples that come out for each that goes in.
  AVRational ratio_{};
};

}  // namespace parallax
