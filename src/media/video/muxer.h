#pragma once

extern "C" {
#include <libavformat/avformat.h>
}

#include "base/files.h"
#include "media/libav.h"

namespace parallax {

// A container file being written. Like an OutputFile, it takes its name only when it is complete.
class Muxer {
 public:
  Muxer(const fs::path& path, const char* format);
  Muxer(const Muxer&) = delete;
  Muxer& operator=(const Muxer&) = delete;
  ~Muxer();

  // The stream's packets will be timed in `time_base`.
  AVStream& add_stream(const AVCodecParameters& parameters, AVRational time_base);
  void set_comment(const std::string& comment);
  // After the above, and before the first packet.
  void start(const av::Options& options);
  void write(int stream, AVPacket& packet);
  // Completes the file under its temporary name, and gives that name, for a last change before commit().
  const fs::path& finish();
  void commit();

 private:
  OutputFile file_;
  std::string failure_;
  av::Owned<AVFormatContext, avformat_free_context> context_;
  // The header may change a stream's own.
  std::vector<AVRational> time_bases_;
};

}  // namespace parallax
