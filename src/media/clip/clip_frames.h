#pragma once

#include "media/demuxer.h"
#include "media/image/color_profile.h"
#include "pixel/clip.h"

// From what decoders give to frames that can be read as RGB.
namespace parallax {

std::shared_ptr<const ClipFrame> frame_of(RgbaImage image);
RgbaImage image_of(const ClipFrame& frame, Size size);

// How a stream's frames are meant to be shown: upright, with square pixels, and in the colours that their
// tags say. The first frame decides the size.
class Presentation {
 public:
  Presentation(const Demuxer& file, const AVFrame& first);

  Size size() const { return size_; }
  bool opaque() const { return opaque_; }
  // Fails, naming the file, if the frame's colours cannot be shown.
  std::shared_ptr<const ClipFrame> present(av::Frame frame) const;

 private:
  void settle_tags(AVFrame& frame) const;
  RgbaImage convert(const AVFrame& frame) const;

  std::string name_;
  bool is_y4m_;
  AVChromaLocation chroma_location_;
  // Absent if the frames are stored upright.
  std::optional<std::array<int32_t, 9>> display_matrix_;
  // With square pixels, before and after the turn.
  Size unturned_size_;
  Size size_;
  bool opaque_;
  // Of an APNG.
  std::optional<ColorProfile> profile_;
};

}  // namespace parallax
