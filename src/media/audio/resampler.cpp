#include "media/audio/resampler.h"

namespace parallax {

av::Frame frame_of(std::span<const Stereo> samples, AVSampleFormat format) {
  av::Frame frame = av::new_frame();
  frame->format = format;
  frame->nb_samples = static_cast<int>(samples.size());
  frame->sample_rate = kSampleRate;
  av_channel_layout_default(&frame->ch_layout, 2);
  av::check(av_frame_get_buffer(frame.get(), 0), "cannot make room for sound");
  for (size_t i = 0; i < samples.size(); ++i) {
    for (const size_t side : {0, 1}) {
      const float level = samples[i][side];
      if (format == AV_SAMPLE_FMT_FLTP) {
        reinterpret_cast<float*>(frame->data[side])[i] = level;
      } else if (format == AV_SAMPLE_FMT_FLT) {
        reinterpret_cast<float*>(frame->data[0])[2 * i + side] = level;
      } else {
        reinterpret_cast<int16_t*>(frame->data[0])[2 * i + side] =
            static_cast<int16_t>(std::lrint(level * 32768));
      }
    }
  }
  return frame;
}

void Resampler::convert(const AVFrame& frame, std::vector<Stereo>& out) {
  // Files that were strung together may change their format on the way.
  const std::array input{frame.sample_rate, frame.format, frame.ch_layout.nb_channels};
  if (std::exchange(input_, input) != input) flush(out);
  if (!context_) open(frame);
  append(frame.extended_data, frame.nb_samples, out);
}

void Resampler::flush(std::vector<Stereo>& out) {
  if (context_) append(nullptr, 0, out);
  context_.reset();
}

int64_t Resampler::held_back() const { return context_ ? swr_get_delay(context_.get(), ratio_.num) : 0; }

void Resampler::lengthen(int samples) {
  if (context_) av::check(swr_set_compensation(context_.get(), samples, kSampleRate), failure_);
}

void Resampler::open(const AVFrame& frame) {
  // The two rates must be whole numbers, but only their ratio matters.
  ratio_ = av_d2q(rate_ / frame.sample_rate, 1 << 20);
  AVChannelLayout stereo{};
  av_channel_layout_default(&stereo, 2);
  // FFmpeg 5 does not declare this argument const.
  auto* layout = const_cast<AVChannelLayout*>(&frame.ch_layout);
  SwrContext* context = nullptr;
  av::check(swr_alloc_set_opts2(&context, &stereo, AV_SAMPLE_FMT_FLT, ratio_.num, layout,
                                static_cast<AVSampleFormat>(frame.format), ratio_.den, 0, nullptr),
            failure_);
  context_.reset(context);
  // Mono goes to both sides at full level, as in a player; by default it would lose 3 dB.
  constexpr double kBothSides[] = {1, 1};
  if (layout->nb_channels == 1) av::check(swr_set_matrix(context, kBothSides, 1), failure_);
  av::check(swr_init(context), failure_);
}

void Resampler::append(const uint8_t* const* planes, int count, std::vector<Stereo>& out) {
  const int room = av::check(swr_get_out_samples(context_.get(), count), failure_);
  const size_t before = out.size();
  out.resize(before + room);
  auto* to = reinterpret_cast<uint8_t*>(out.data() + before);
  const auto** from = const_cast<const uint8_t**>(planes);
  out.resize(before + av::check(swr_convert(context_.get(), &to, room, from, count), failure_));
  // A file of floats may hold anything.
  for (Stereo& sample : std::span(out).subspan(before)) {
    for (float& level : sample) level = std::abs(level) < 1e6F ? level : 0;
  }
}

}  // namespace parallax
