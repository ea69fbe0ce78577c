#pragma once

#include <functional>

#include "paint/picture.h"
#include "pixel/blend.h"
#include "pixel/clip.h"

namespace parallax {

// An image file: a bitmap, or a drawing that paints itself over some texels at p × scale + offset.
struct Art {
  Digest key;
  Vec2 size;
  std::shared_ptr<const RgbaImage> bitmap;
  std::function<void(View<Pixel>, Vec2 scale, Vec2 offset)> draw;
  // The bitmap is the first frame of a clip.
  bool animated = false;
};

// Where content gets its files. Any thread may call it.
class Assets {
 public:
  virtual ~Assets() = default;
  virtual std::shared_ptr<const Art> art(const fs::path& path) = 0;
  virtual std::shared_ptr<const std::string> bytes(const fs::path& path) = 0;
  // With a rate, the path is a pattern for a sequence of images.
  virtual std::shared_ptr<const Clip> clip(const fs::path& path, std::optional<FrameRate> sequence_rate);
};

// What content may depend on.
struct Moment {
  double time = 0;
  // The length of the scene, if it loops.
  std::optional<double> loop;
  std::function<double(const Text::Readout&)> read = [](const Text::Readout&) { return 0.0; };
};

// A colour that changes is not painted: its shape is painted once, in grey, and recoloured in each frame.
struct Part {
  PicturePtr picture;
  std::optional<ColorMap> colors;
  double blur = 0;
  // It is the interval between two stops of a gradient. The intervals of a gradient are added together, not
  // laid over each other.
  std::optional<int> interval;
  // It is a frame of a clip that is playing: it is soon replaced, by a picture that nothing foretells.
  bool footage = false;
};

struct Appearance {
  // What `align`, `fit` and the default period measure.
  Rect box;
  // Back to front.
  std::vector<Part> parts;
  // Room for what is yet to show, such as the rest of a text that is being revealed.
  Rect reach;
  // When content that changes size takes the most room, which is what layout leaves for it.
  double fullest_at = 0;

  // Holds the parts and the reach.
  Rect bounds() const {
    Rect all = reach;
    for (const Part& part : parts) all = all.including(part.picture->traits().bounds);
    return all;
  }
};

// Gives a layer's pictures at any moment. Any thread may call it.
using Painter = std::function<Appearance(const Moment&)>;

struct PaintContext {
  Assets& assets;
  // The part of the design that the output shows.
  Rect view;
  // The width that text which wraps should keep within, in the layer's own pixels.
  double room = INFINITY;
};

// Loads what the content needs, and fails with a located Error if it cannot be drawn. Not for groups.
Painter make_painter(const Content& content, const PaintContext& context);

}  // namespace parallax
