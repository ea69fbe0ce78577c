#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "base/files.h"
#include "base/frame_rate.h"
#include "pixel/image.h"

namespace parallax {

class Decoder;

// Reads the frames of an MP4, WebM, MOV, MKV, GIF or y4m file in order, upright and converted as its colour
// tags say.
class VideoReader {
 public:
  explicit VideoReader(const fs::path& path);

  FrameRate rate() const;

  // Nothing after the last frame. Fails on reaching damage, or the end of a file that was cut off.
  std::optional<RgbaImage> next();
  // The same, but the costly conversion is put off: any thread may do it later, or none. Empty at the end.
  std::function<RgbaImage()> next_unconverted();

 private:
  std::shared_ptr<Decoder> decoder_;
};

// Reads the whole file, but decodes nothing.
int64_t count_video_frames(const fs::path& path);

}  // namespace parallax
