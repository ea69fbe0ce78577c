#pragma once

#include <optional>

#include "media/audio/sound_encoder.h"
#include "media/video/conformance.h"
#include "media/video/muxer.h"
#include "media/video/video_facts.h"
#include "media/video/video_format.h"

namespace parallax {

// Takes a video's encoded frames, and encodes its sound to keep pace with them.
class VideoFile {
 public:
  // A shard's file gets a PartTag and no sound.
  VideoFile(const fs::path& path, const VideoFacts& facts, const SoundSource& audio,
            const std::optional<Shard>& shard);

  // Frames come in decoding order, and `pts` counts frames from the file's start. The first call's `stream`
  // becomes the header.
  void write(const AVCodecParameters& stream, AVPacket& frame);
  int64_t frames_written() const { return frames_written_; }
  void commit();

 private:
  void start(const AVCodecParameters& picture);
  void write_sound(av::Packet packet);

  const VideoFormat& format_;
  VideoFacts facts_;
  std::string name_;
  Muxer muxer_;
  // A shard keeps the encoder's level, so that all of them have one header. The join then raises it.
  bool is_shard_;
  std::optional<H264Level> level_;
  int64_t frames_written_ = 0;
  std::optional<SoundEncoder> sound_;
};

}  // namespace parallax
