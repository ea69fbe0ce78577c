#include "media/decoder.h"

namespace parallax {
namespace {

const AVCodec* codec_for(const Demuxer& file) {
  const AVCodecID id = file.stream().codecpar->codec_id;
  if (!file.has_side_alpha()) return avcodec_find_decoder(id);
  // FFmpeg's own decoders ignore the alpha.
  return avcodec_find_decoder_by_name(id == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9");
}

// Whether a packet is an H.264 keyframe that is not an IDR picture. The frames after one tell the decoder to
// forget frames from before it, which FFmpeg takes for damage if it started there.
bool starts_open_gop(const AVPacket& packet, const AVCodecParameters& stream) {
  constexpr int kIdrSlice = 5;
  if (stream.codec_id != AV_CODEC_ID_H264 || stream.extradata_size < 5 || stream.extradata[0] != 1)
    return false;
  const int length_bytes = (stream.extradata[4] & 3) + 1;
  for (int64_t at = 0; at + length_bytes < packet.size;) {
    int64_t length = 0;
    for (int i = 0; i < length_bytes; ++i) length = length << 8 | packet.data[at++];
    if ((packet.data[at] & 0x1f) == kIdrSlice) return false;
    at += length;
  }
  return true;
}

}  // namespace

Decoder::Decoder(Demuxer file, int threads)
    : file_(std::move(file)), codec_(av::strict_decoder(codec_for(file_), file_.path().string())) {
  av::check(avcodec_parameters_to_context(codec_.get(), file_.stream().codecpar), failure());
  codec_->pkt_timebase = file_.stream().time_base;
  codec_->thread_count = threads;
  if (codec_->codec_type == AVMEDIA_TYPE_VIDEO) first_packet_ = file_.next();
  if (first_packet_) first_timestamp_ = first_packet_->pts;
  if (first_packet_ && starts_open_gop(*first_packet_, *file_.stream().codecpar)) {
    // Twice the most reference frames that there can be. Only a single thread marks damaged frames reliably.
    lenient_packets_ = 32;
    codec_->err_recognition &= ~AV_EF_EXPLODE;
    codec_->thread_count = 1;
  }
  av::check(avcodec_open2(codec_.get(), nullptr, nullptr), failure());
}

av::Frame Decoder::next() {
  av::Frame frame = av::new_frame();
  while (true) {
    const int result = avcodec_receive_frame(codec_.get(), frame.get());
    if (result == AVERROR_EOF) return nullptr;
    if (result == AVERROR(EAGAIN)) {
      send_packet();
      continue;
    }
    av::check(result, failure());
    if (frame->best_effort_timestamp < first_timestamp_) continue;
    if (codec_->codec_type == AVMEDIA_TYPE_VIDEO && frame->decode_error_flags != 0) file_.fail_cut_off();
    return frame;
  }
}

void Decoder::send_packet() {
  const av::Packet packet = first_packet_ ? std::move(first_packet_) : file_.next();
  if (packet && codec_->codec_id == AV_CODEC_ID_H264) {
    // B-frames follow a frame that shows after them. If that one is due, they are over.
    const bool over = packet->pts < latest_timestamp_ &&
                      static_cast<double>(latest_timestamp_) * av_q2d(codec_->pkt_timebase) <= skip_until_;
    codec_->skip_frame = over ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
    latest_timestamp_ = std::max(latest_timestamp_, packet->pts);
    if (lenient_packets_ > 0 && --lenient_packets_ == 0) codec_->err_recognition |= AV_EF_EXPLODE;
  }
  av::check(avcodec_send_packet(codec_.get(), packet.get()), failure());
}

}  // namespace parallax
