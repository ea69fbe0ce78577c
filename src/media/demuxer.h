#pragma once

extern "C" {
#include <libavformat/avformat.h>
}

#include "base/files.h"
#include "base/frame_rate.h"
#include "media/libav.h"

namespace parallax {

// Reads the sound or the picture of one local file. It opens nothing else: no network, and no playlist.
class Demuxer {
 public:
  Demuxer(const fs::path& path, AVMediaType type);

  const fs::path& path() const { return path_; }
  // The reference lasts until the next packet is read.
  const AVStream& stream() const { return *stream_; }
  // By FFmpeg's name for the container, such as "mov" or "matroska".
  bool is(const char* container) const;
  std::string comment() const;
  bool has_sound() const;
  // Whether the stream is VP8 or VP9 with an alpha stream beside it.
  bool has_side_alpha() const;
  // The start of a message that blames the file.
  const std::string& failure() const { return failure_; }

  // The stream's next packet, or null at the end. Fails there if the file was cut off.
  av::Packet next();
  // Moves to the stream's keyframe at or about a time of the file, if it can. If not, the place is lost.
  bool seek(double seconds);
  // From now on their bytes are not even read. This comes after a seek, which may need them.
  void skip_other_streams();
  // The timestamps of the keyframes that the file lists, or that have been read.
  std::vector<int64_t> keyframes() const;
  [[noreturn]] void fail_cut_off() const;

 private:
  void open(int64_t first_byte);
  bool open_joined_mp3(const AVPacket& packet);
  void drop_trailing_tags(AVPacket& packet) const;
  bool is_whole() const;
  bool is_whole_wav() const;
  std::string bytes(int64_t offset, int64_t count) const;

  fs::path path_;
  AVMediaType type_;
  std::string failure_;
  // Set when FFmpeg logs an error about the file. It has a fixed address, because the context points to it.
  std::unique_ptr<bool> logged_error_ = std::make_unique<bool>();
  av::Owned<AVFormatContext, avformat_close_input> context_;
  AVStream* stream_ = nullptr;
  // Where in the file the header that FFmpeg read ends.
  int64_t header_end_ = 0;
  // How far the packets have reached in the file, and the stream's in its time base.
  int64_t end_byte_ = 0;
  int64_t end_time_ = 0;
  bool skips_others_ = false;
};

// The rate that a stream means by the one that it states.
FrameRate frame_rate_of(AVRational rate);

}  // namespace parallax
