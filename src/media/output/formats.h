#pragma once

#include "media/output/output.h"

namespace parallax {

struct VideoFormat;

// A kind of output, which the output's name picks.
struct Format {
  enum Trait {
    // It shows only the first frame.
    kStill = 1 << 0,
    kHasSound = 1 << 1,
    kCanShard = 1 << 2,
    kNeedsEvenSize = 1 << 3,
    kNoPicture = 1 << 4,
  };
  using Writer = void(const FrameSource& source, const Output& output);

  // Empty for PNG frames, which a folder or a numbered name picks.
  std::string_view extension;
  Writer* write;
  int traits = 0;
  // The container and its codecs, if it is a video.
  const VideoFormat* video = nullptr;
  // Fails before the first frame for a reason that only this format has.
  Writer* check = nullptr;

  bool has(Trait trait) const { return (traits & trait) != 0; }
};

// Each is in a file of its own.
Format::Writer write_video, write_gif, write_png_frames, write_png_still, write_jpeg_still, write_y4m,
    write_hashes, write_wav;

// Only such frames have a sound that goes with them.
inline bool is_consecutive(const FrameSource& source) {
  return source.number(source.count() - 1) - source.number(0) == source.count() - 1;
}

// Fails, with a suggestion, unless the name picks a format.
const Format& format_of(const fs::path& path);
// Fails unless the name picks a video.
const VideoFormat& video_format_of(const fs::path& path);

}  // namespace parallax
