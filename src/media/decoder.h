#pragma once

#include <cmath>

#include "media/demuxer.h"

namespace parallax {

// A Demuxer's stream, decoded.
class Decoder {
 public:
  // From the start, on the calling thread.
  Decoder(const fs::path& path, AVMediaType type) : Decoder(Demuxer(path, type), 1) {}
  // From where the file is, on so many threads. They change no frame.
  Decoder(Demuxer file, int threads);

  const Demuxer& file() const { return file_; }
  const std::string& failure() const { return file_.failure(); }
  // Null at the end.
  av::Frame next();
  // Pictures that are over by this time of the file, and that no other depends on, may be left out.
  void skip_until(double seconds) { skip_until_ = seconds; }

 private:
  void send_packet();

  Demuxer file_;
  av::Codec codec_;
  // Read, but not yet sent.
  av::Packet first_packet_;
  // Pictures from before the first keyframe may depend on others that were not decoded.
  int64_t first_timestamp_ = INT64_MIN;
  int64_t latest_timestamp_ = INT64_MIN;
  double skip_until_ = -INFINITY;
  // For so many more packets, only damage to the pixels is an error.
  int lenient_packets_ = 0;
};

}  // namespace parallax
