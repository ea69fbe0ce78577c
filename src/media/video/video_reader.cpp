#include "media/video/video_reader.h"

#include "media/clip/clip_frames.h"
#include "media/decoder.h"

namespace parallax {

VideoReader::VideoReader(const fs::path& path)
    : decoder_(std::make_shared<Decoder>(path, AVMEDIA_TYPE_VIDEO)) {}

FrameRate VideoReader::rate() const {
  const AVStream& stream = decoder_->file().stream();
  // A GIF's delays differ from frame to frame, and FFmpeg 7 goes by the first alone.
  if (stream.codecpar->codec_id == AV_CODEC_ID_GIF && stream.nb_frames > 0 && stream.duration > 0) {
    AVRational rate{};
    av_reduce(&rate.num, &rate.den, stream.nb_frames * stream.time_base.den,
              stream.duration * stream.time_base.num, 1000);
    return frame_rate_of(rate);
  }
  return frame_rate_of(stream.avg_frame_rate.num > 0 ? stream.avg_frame_rate : stream.r_frame_rate);
}

std::optional<RgbaImage> VideoReader::next() {
  const auto convert = next_unconverted();
  return convert ? std::optional(convert()) : std::nullopt;
}

std::function<RgbaImage()> VideoReader::next_unconverted() {
  av::Frame frame = decoder_->next();
  if (!frame) return {};
  const Presentation presentation(decoder_->file(), *frame);
  return [shown = presentation.present(std::move(frame)), size = presentation.size()] {
    return image_of(*shown, size);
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
