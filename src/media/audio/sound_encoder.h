#pragma once

#include "media/audio/samples.h"
#include "media/libav.h"

namespace parallax {

struct SoundCodec {
  // FFmpeg's name for the encoder.
  const char* name;
  AVSampleFormat samples;
  // For a lossy codec.
  int bit_rate = 0;
};

// Encodes `count` samples of a source from `first` on. Packets are timed in samples, from 0.
class SoundEncoder {
 public:
  using PacketTaker = std::function<void(av::Packet)>;

  SoundEncoder(const SoundCodec& codec, const SoundSource& source, int64_t first, int64_t count);

  const AVCodecContext& context() const { return *encoder_; }
  // Encodes at least so many samples in all.
  void encode_until(int64_t sample, const PacketTaker& take);
  // Encodes the rest.
  void finish(const PacketTaker& take);

 private:
  av::Codec encoder_;
  SampleStream stream_;
  int64_t count_;
  int64_t done_ = 0;
};

}  // namespace parallax
