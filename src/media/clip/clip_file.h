#pragma once

#include <optional>

#include "base/files.h"
#include "base/frame_rate.h"
#include "pixel/clip.h"

namespace parallax {

// A frame, which is on screen while from ≤ time < until. The last one stays for ever.
struct TimedFrame {
  std::shared_ptr<const ClipFrame> frame;
  double from = 0;
  double until = 0;
};

// Decodes a clip forwards, for one thread at a time.
class ClipReader {
 public:
  virtual ~ClipReader() = default;
  // The first frame not yet given that is still on screen at `time` or later. The first call seeks.
  virtual TimedFrame next(double time) = 0;
};

// A video, an animation or a sequence of images. It holds no file open: its readers do.
class ClipFile {
 public:
  virtual ~ClipFile() = default;

  const ClipFacts& facts() const { return facts_; }
  // About when a reader has to start decoding, to show this time.
  virtual double keyframe_before(double time) const = 0;
  // Whether a new reader starts on any frame at no cost.
  virtual bool random_access() const { return false; }
  // The reader may decode on so many threads of its own. The file must outlive it.
  virtual std::unique_ptr<ClipReader> open(int threads) const = 0;

 protected:
  ClipFacts facts_;
};

// With a rate, `path` is a pattern such as frames/%04d.png. Fails, naming the file, if it is not a clip that
// can be shown, or was cut off. A file is examined once, for as long as it is unchanged.
std::shared_ptr<const ClipFile> open_clip(const fs::path& path, std::optional<FrameRate> sequence_rate = {});

// The files of a pattern such as frames/%04d.png, in order.
std::vector<fs::path> sequence_files(const fs::path& pattern);

// Nothing unless an image file, which holds these bytes, is an animated GIF, PNG or WebP.
std::optional<RgbaImage> first_frame_if_animated(std::string_view bytes, const fs::path& path);

}  // namespace parallax
