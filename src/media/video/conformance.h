#pragma once

#include <deque>

#include "base/files.h"
#include "base/frame_rate.h"
#include "media/libav.h"

// What the encoders leave wrong in a stream's headers, and strict players mind.
namespace parallax {

// Before FFmpeg 7, ProRes is labelled as the version that has neither 4:4:4 nor alpha, has reserved bits set,
// and tells Apple's decoders to ignore its alpha. Both calls leave other codecs alone.
void conform_prores(AVCodecParameters& stream);
void conform_prores(const AVCodecParameters& stream, AVPacket& frame);

// H.264's level promises a most bit rate, but x264 picks it before there are any bits. This watches the
// frames, and raises the level in the finished file.
class H264Level {
 public:
  explicit H264Level(FrameRate rate) : rate_(rate) {}

  void add(const AVPacket& frame);
  // The MP4 must have its index first. `name` is for a message.
  void raise_in(const fs::path& mp4, const std::string& name) const;

 private:
  // Over the busiest second, or over the whole video if that is shorter.
  double peak_bit_rate() const;

  FrameRate rate_;
  // The sizes of the last second's frames.
  std::deque<int> recent_;
  int64_t recent_bytes_ = 0;
  int64_t most_bytes_ = 0;
};

}  // namespace parallax
