#pragma once

#include "media/audio/mixer.h"
#include "media/video/muxer.h"
#include "media/video/video_facts.h"
#include "media/video/video_format.h"

namespace parallax {

// Takes a video's encoded frames, and mixes and encodes its sound to keep pace with them.
class VideoFile {
 public:
  // A shard's file gets a PartTag and no sound.
  VideoFile(const fs::path& path, const VideoFacts& facts, const std::vector<AudioClip>& audio,
            const std::optional<Shard>& shard);

  // Frames come in decoding order, and `pts` counts frames from the file's start. The first call's `stream`
  // becomes the header.
  void write(const AVCodecParameters& stream, AVPacket& frame);
  int64_t frames_written() const { return frames_written_; }
  void commit();

 private:
  void open_audio_encoder();
  void start(const AVCodecParameters& picture);
  int64_t samples_in(int64_t frames) const;
  void write_sound_until(int64_t sample);
  void encode_sound(const AVFrame* samples);

  const VideoFormat& format_;
  VideoFacts facts_;
  Muxer muxer_;
  int64_t frames_written_ = 0;
  std::optional<Mixer> mixer_;
  av::Codec audio_encoder_;
  int64_t samples_written_ = 0;
};

}  // namespace parallax
