#pragma once

#include <memory>

#include "base/hash.h"
#include "paint/load.h"
#include "pixel/image.h"
#include "scene/scene.h"

namespace parallax {

// The coordinate of an edge that is never reached.
constexpr double kEndless = 1e13;

// Texels to paint on, and where a picture's own pixels land among them: at p × scale + offset.
struct Canvas {
  View<Pixel> texels;
  // Negative to flip.
  Vec2 scale{1, 1};
  Vec2 offset;
  Filter filter = Filter::kSmooth;
  bool antialias = true;
  double alpha_cutoff = 0;
  // Multiplies what is painted.
  Color tint = kWhite;

  // The same texels, for a picture whose point p is this one's p × inner_scale + origin.
  Canvas for_inner(Vec2 origin, Vec2 inner_scale) const;
  // The part of the picture that the texels cover.
  Rect window() const;
  // The texels that a part of the picture touches.
  Box texels_under(const Rect& rect) const;
};

// A rectangle at p × scale + offset, flipped or not.
Rect transformed(const Rect& rect, Vec2 scale, Vec2 offset);

// Something that does not change, and can be painted in any window at any resolution. Every kind of content
// becomes pictures; the renderer paints the pages of them that come into view, and keeps them by key.
class Picture {
 public:
  struct Traits {
    // Pictures with equal keys paint equal texels.
    Digest key;
    // Nothing is painted outside.
    Rect bounds;
    // It has one texel to a pixel, so painting it finer adds nothing.
    bool raster = false;
    // Its bounds are a frame, at which colour is clamped and a tile is cut, not the extent of its shapes.
    bool framed = false;
    // It holds smooth gradients, which blending must not band.
    bool dithered = false;
    // The points of the outlines that it holds.
    int64_t points = 0;
  };

  explicit Picture(const Traits& traits) : traits_(traits) {}
  virtual ~Picture() = default;

  const Traits& traits() const { return traits_; }
  // Paints over what is there.
  virtual void paint(const Canvas& canvas) const = 0;
  // Adds what paint() would have to do. By default, that is to fill its bounds.
  virtual void measure(const Canvas& canvas, Load& load) const {
    load.add_pixels(canvas.texels_under(traits_.bounds));
  }

 private:
  Traits traits_;
};
using PicturePtr = std::shared_ptr<const Picture>;

// The picture mirrored about the middle of `box`.
PicturePtr flipped(const PicturePtr& picture, Axes axes, const Rect& box);
Rect flipped(const Rect& rect, Axes axes, const Rect& box);
// The picture with its point p at p × scale + origin. It is painted there, so it has no texels of its own.
PicturePtr moved(const PicturePtr& picture, Vec2 origin, Vec2 scale, double opacity = 1);

}  // namespace parallax
