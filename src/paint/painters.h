#pragma once

#include "paint/painter.h"

// A painter for each kind of content. make_painter picks among them by type.
namespace parallax {

Painter painter_for(const Flood& flood, const PaintContext& context);
Painter painter_for(const Shapes& shapes, const PaintContext& context);
Painter painter_for(const Ridge& ridge, const PaintContext& context);
Painter painter_for(const ImageFile& image, const PaintContext& context);
Painter painter_for(const Video& video, const PaintContext& context);
Painter painter_for(const Sprite& sprite, const PaintContext& context);
Painter painter_for(const Tilemap& map, const PaintContext& context);
Painter painter_for(const Text& text, const PaintContext& context);
Painter painter_for(const std::shared_ptr<const Scatter>& scatter, const PaintContext& context);

// The part of an image or a clip of this size that is shown. Fails if the crop reaches outside.
Rect checked_crop(const ImageFile& image, Vec2 size);
// The same for one that is made of pixels.
Box cropped_pixels(const ImageFile& image, Size size);

// Runs `load` on the file, and puts the place that names it in front of any error.
template <typename Load>
auto load_named(const FileName& file, const Load& load) {
  try {
    return load(file.path);
  } catch (const Error& error) {
    file.location.fail("{}", error.what());
  }
}

}  // namespace parallax
