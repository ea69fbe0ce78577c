#include "media/video/video_file.h"

namespace parallax {
namespace {

constexpr int kPicture = 0;
constexpr int kSound = 1;

}  // namespace

VideoFile::VideoFile(const fs::path& path, const VideoFacts& facts, const SoundSource& audio,
                     const std::optional<Shard>& shard)
    : format_(video_format_of(path)),
      facts_(facts),
      name_(path),
      muxer_(path, format_.muxer),
      is_shard_(shard.has_value()) {
  if (shard) {
    muxer_.set_comment(PartTag{*shard, facts}.text());
  } else if (facts.has_sound && audio) {
    sound_.emplace(SoundCodec{format_.audio_encoder, format_.samples, facts.platform ? 384'000 : 192'000},
                   audio, samples_in(facts.first_number, facts.rate), samples_in(facts.frames, facts.rate));
  }
}

void VideoFile::start(const AVCodecParameters& picture) {
  const AVRational rate{facts_.rate.frames, facts_.rate.seconds};
  AVStream& stream = muxer_.add_stream(picture, av_inv_q(rate));
  stream.avg_frame_rate = rate;
  stream.sample_aspect_ratio = stream.codecpar->sample_aspect_ratio = {1, 1};
  conform_prores(*stream.codecpar);
  if (picture.codec_id == AV_CODEC_ID_H264 && !is_shard_) level_.emplace(facts_.rate);
  if (picture.format == AV_PIX_FMT_YUVA420P) av_dict_set(&stream.metadata, "alpha_mode", "1", 0);
  if (sound_) muxer_.add_stream(*av::parameters_of(sound_->context()), sound_->context().time_base);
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
  conform_prores(stream, frame);
  if (level_) level_->add(frame);
  muxer_.write(kPicture, frame);
  ++frames_written_;
  if (sound_)
    sound_->encode_until(samples_in(frames_written_, facts_.rate),
                         std::bind_front(&VideoFile::write_sound, this));
}

void VideoFile::write_sound(av::Packet packet) {
  // With no edit list to skip it, the encoder's run-up would make all the sound late.
  if (facts_.platform && packet->pts < 0) return;
  // WebM counts time from the start of the run-up. FFmpeg 5 gets there by making the picture late too.
  if (LIBAVFORMAT_VERSION_MAJOR < 60 && sound_->context().codec_id == AV_CODEC_ID_OPUS) {
    packet->dts = packet->pts += sound_->context().initial_padding;
  }
  muxer_.write(kSound, *packet);
}

void VideoFile::commit() {
  if (sound_) sound_->finish(std::bind_front(&VideoFile::write_sound, this));
  if (level_) level_->raise_in(muxer_.finish(), name_);
  muxer_.commit();
}

}  // namespace parallax
