#include "media/video/video_file.h"

namespace parallax {
namespace {

constexpr int kPicture = 0;
constexpr int kSound = 1;

av::Frame frame_of(const std::vector<Stereo>& samples, const AVCodecContext& encoder) {
  av::Frame frame = av::new_frame();
  frame->format = encoder.sample_fmt;
  frame->nb_samples = static_cast<int>(samples.size());
  av::check(av_channel_layout_copy(&frame->ch_layout, &encoder.ch_layout), "cannot encode sound");
  av::check(av_frame_get_buffer(frame.get(), 0), "cannot encode sound");
  for (size_t i = 0; i < samples.size(); ++i) {
    for (const size_t side : {0, 1}) {
      const float level = samples[i][side];
      if (encoder.sample_fmt == AV_SAMPLE_FMT_FLTP) {
        reinterpret_cast<float*>(frame->data[side])[i] = level;
      } else if (encoder.sample_fmt == AV_SAMPLE_FMT_FLT) {
        reinterpret_cast<float*>(frame->data[0])[2 * i + side] = level;
      } else {
        reinterpret_cast<int16_t*>(frame->data[0])[2 * i + side] =
            static_cast<int16_t>(std::lrint(level * 32768));
      }
    }
  }
  return frame;
}

}  // namespace

VideoFile::VideoFile(const fs::path& path, const VideoFacts& facts, const std::vector<AudioClip>& audio,
                     const std::optional<Shard>& shard)
    : format_(video_format_of(path)), facts_(facts), muxer_(path, format_.muxer) {
  if (shard) {
    muxer_.set_comment(PartTag{*shard, facts}.text());
  } else if (facts.has_sound && !audio.empty()) {
    const int64_t scene_frames = std::max(facts.scene_frames, facts.first_number + facts.frames);
    mixer_.emplace(audio, samples_in(facts.first_number), samples_in(scene_frames));
    open_audio_encoder();
  }
}

void VideoFile::open_audio_encoder() {
  audio_encoder_ = av::new_encoder(format_.audio_encoder);
  audio_encoder_->sample_fmt = format_.samples;
  audio_encoder_->sample_rate = kSampleRate;
  audio_encoder_->time_base = {1, kSampleRate};
  av_channel_layout_default(&audio_encoder_->ch_layout, 2);
  audio_encoder_->bit_rate = facts_.platform ? 384'000 : 192'000;
  av::open_encoder(*audio_encoder_, {{"aac_coder", "fast"}});
}

void VideoFile::start(const AVCodecParameters& picture) {
  const AVRational rate{facts_.rate.frames, facts_.rate.seconds};
  AVStream& stream = muxer_.add_stream(picture, av_inv_q(rate));
  stream.avg_frame_rate = rate;
  stream.sample_aspect_ratio = stream.codecpar->sample_aspect_ratio = {1, 1};
  if (picture.format == AV_PIX_FMT_YUVA420P) av_dict_set(&stream.metadata, "alpha_mode", "1", 0);
  if (mixer_) muxer_.add_stream(*av::parameters_of(*audio_encoder_), audio_encoder_->time_base);
  // Matroska ignores these. Edit lists are timed in the movie's scale, by default a coarse millisecond.
  av::Options options{{"movflags", "+faststart+write_colr"},
                      {"movie_timescale", std::to_string(kSampleRate)}};
  if (facts_.platform) {
    // YouTube asks for no edit lists.
    options.emplace("use_editlist", "0");
    options["movflags"] += "+negative_cts_offsets";
  }
  muxer_.start(options);
}

void VideoFile::write(const AVCodecParameters& stream, AVPacket& frame) {
  if (frames_written_ == 0) start(stream);
  // Each piece had its own encoder, so its decoding times know nothing of the piece before.
  frame.dts = frames_written_ - format_.decode_lead;
  frame.duration = 1;
  muxer_.write(kPicture, frame);
  ++frames_written_;
  if (mixer_) write_sound_until(samples_in(frames_written_));
}

int64_t VideoFile::samples_in(int64_t frames) const {
  return av_rescale(frames, int64_t{kSampleRate} * facts_.rate.seconds, facts_.rate.frames);
}

void VideoFile::write_sound_until(int64_t sample) {
  const int64_t block = audio_encoder_->frame_size > 0 ? audio_encoder_->frame_size : 1024;
  const int64_t total = samples_in(facts_.frames);
  while (mixer_ && samples_written_ < std::min(sample, total)) {
    const av::Frame frame =
        frame_of(mixer_->next(std::min(block, total - samples_written_)), *audio_encoder_);
    frame->pts = samples_written_;
    samples_written_ += frame->nb_samples;
    encode_sound(frame.get());
  }
}

void VideoFile::encode_sound(const AVFrame* samples) {
  av::encode(*audio_encoder_, samples, [&](av::Packet packet) {
    // With no edit list to skip it, the encoder's run-up would make all the sound late.
    if (facts_.platform && packet->pts < 0) return;
    // WebM counts time from the start of the run-up. FFmpeg 5 gets there by making the picture late too.
    if (LIBAVFORMAT_VERSION_MAJOR < 60 && audio_encoder_->codec_id == AV_CODEC_ID_OPUS) {
      packet->dts = packet->pts += audio_encoder_->initial_padding;
    }
    muxer_.write(kSound, *packet);
  });
}

void VideoFile::commit() {
  if (mixer_) encode_sound(nullptr);
  muxer_.commit();
}

}  // namespace parallax
