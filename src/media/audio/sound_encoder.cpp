#include "media/audio/sound_encoder.h"

#include <algorithm>
#include <vector>

#include "media/audio/resampler.h"

namespace parallax {
namespace {

constexpr const char* kEncodeFailure = "cannot encode sound";

av::Codec open_sound_encoder(const SoundCodec& codec) {
  av::Codec encoder = av::new_encoder(codec.name);
  encoder->sample_fmt = codec.samples;
  encoder->sample_rate = kSampleRate;
  encoder->time_base = {1, kSampleRate};
  av_channel_layout_default(&encoder->ch_layout, 2);
  encoder->bit_rate = codec.bit_rate;
  av::open_encoder(*encoder, {{"aac_coder", "fast"}});
  return encoder;
}

void encode_and_decode(const SoundCodec& codec, const SampleStream& stream, int64_t count,
                       const SampleTaker& take) {
  const SoundSource source = [&](int64_t, const RoundTrip&) -> SampleStream {
    return [&stream](std::span<Stereo> out) { stream(out); };
  };
  SoundEncoder encoder(codec, source, 0, count);
  const av::Codec decoder = av::strict_decoder(avcodec_find_decoder(encoder.context().codec_id), codec.name);
  av::check(avcodec_parameters_to_context(decoder.get(), av::parameters_of(encoder.context()).get()),
            kEncodeFailure);
  decoder->pkt_timebase = encoder.context().time_base;
  av::check(avcodec_open2(decoder.get(), nullptr, nullptr), kEncodeFailure);
  Resampler resampler(kSampleRate, kEncodeFailure);
  const av::Frame frame = av::new_frame();
  std::vector<Stereo> samples;
  encoder.finish([&](av::Packet packet) {
    av::check(avcodec_send_packet(decoder.get(), packet.get()), kEncodeFailure);
    samples.clear();
    while (avcodec_receive_frame(decoder.get(), frame.get()) == 0) {
      // A player skips the encoder's run-up.
      if (frame->pts >= 0) resampler.convert(*frame, samples);
    }
    take(samples);
  });
}

RoundTrip round_trip_of(const SoundCodec& codec) {
  // The codecs that take whole numbers are lossless.
  if (codec.samples == AV_SAMPLE_FMT_S16) return lossless_round_trip;
  return std::bind_front(encode_and_decode, codec);
}

}  // namespace

SoundEncoder::SoundEncoder(const SoundCodec& codec, const SoundSource& source, int64_t first, int64_t count)
    : encoder_(open_sound_encoder(codec)), stream_(source(first, round_trip_of(codec))), count_(count) {}

void SoundEncoder::encode_until(int64_t sample, const PacketTaker& take) {
  const int64_t block = encoder_->frame_size > 0 ? encoder_->frame_size : 1024;
  const int64_t end = std::min((sample + block - 1) / block * block, count_);
  const auto encode = [&](std::span<const Stereo> samples) {
    const av::Frame frame = frame_of(samples, encoder_->sample_fmt);
    frame->pts = done_;
    done_ += frame->nb_samples;
    av::encode(*encoder_, frame.get(), take);
  };
  pump(stream_, end - done_, encode, block);
}

void SoundEncoder::finish(const PacketTaker& take) {
  encode_until(count_, take);
  av::encode(*encoder_, nullptr, take);
}

}  // namespace parallax
