#include "media/video/video_reader.h"

#include <fmt/format.h>

#include "media/decoder.h"
#include "media/image/decoded_picture.h"

namespace parallax {
namespace {

// Null if the file states none.
const uint8_t* display_matrix_of(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 30, 100)
  const AVPacketSideData* turn = av_packet_side_data_get(
      stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  return turn ? turn->data : nullptr;
#else
  return av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr);
#endif
}

}  // namespace

VideoReader::VideoReader(const fs::path& path)
    : decoder_(std::make_shared<Decoder>(path, AVMEDIA_TYPE_VIDEO)) {}

FrameRate VideoReader::rate() const {
  const AVStream& stream = decoder_->file().stream();
  const AVRational rate = stream.avg_frame_rate.num > 0 ? stream.avg_frame_rate : stream.r_frame_rate;
  const auto exact = FrameRate::parse(fmt::format("{}/{}", rate.num, rate.den));
  const auto rounded = FrameRate::parse(fmt::format("{:.4f}", av_q2d(rate)));
  // Matroska stores a frame's length in nanoseconds, from which FFmpeg makes 19001/317 of 60000/1001.
  if (rounded && (!exact || rounded->seconds == 1001)) return *rounded;
  return exact.value_or(FrameRate{});
}

std::optional<RgbaImage> VideoReader::next() {
  const auto convert = next_unconverted();
  return convert ? std::optional(convert()) : std::nullopt;
}

std::function<RgbaImage()> VideoReader::next_unconverted() {
  const std::shared_ptr<AVFrame> frame = decoder_->next();
  if (!frame) return {};
  // y4m has no tag for the matrix. Ours is BT.709.
  if (decoder_->file().is("yuv4mpegpipe")) frame->colorspace = AVCOL_SPC_BT709;
  if (frame->chroma_location == AVCHROMA_LOC_UNSPECIFIED) {
    frame->chroma_location = decoder_->file().stream().codecpar->chroma_location;
  }
  return [frame, decoder = decoder_] {
    return turned_upright(to_rgba(*frame), display_matrix_of(decoder->file().stream()));
  };
}

int64_t count_video_frames(const fs::path& path) {
  Demuxer file(path, AVMEDIA_TYPE_VIDEO);
  int64_t count = 0;
  // A video that was trimmed without encoding it again holds frames that it does not show.
  while (const av::Packet packet = file.next()) count += (packet->flags & AV_PKT_FLAG_DISCARD) == 0 ? 1 : 0;
  return count;
}

}  // namespace parallax
