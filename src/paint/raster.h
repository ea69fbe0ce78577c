#pragma once

#include "paint/painters.h"

namespace parallax {

// A picture made of texels, which it gives a row at a time.
class RasterPicture : public Picture {
 public:
  RasterPicture(const Digest& key, Size size, bool framed, const std::optional<Color>& color_key);

  void paint(const Canvas& canvas) const final;
  void measure(const Canvas& canvas, Load& load) const final;

 protected:
  // Writes the texels `x` of row `y`, which lie inside the picture.
  virtual void read_row(int y, Span x, Rgba* to) const = 0;

 private:
  const Pixel* premultiplied_row(int y, Span x, const Canvas& canvas) const;
  void paint_shrunk(const Canvas& canvas, int side) const;
  void paint_resampled(const Canvas& canvas, Box box) const;

  Size size_;
  std::optional<Rgba> color_key_;
};

}  // namespace parallax
