#pragma once

#include "paint/painter.h"

namespace parallax {

// A filled path: what washes, shapes, ridges and text are all made of.
struct Figure {
  Path path;
  Fill fill;
  // What a gradient runs across; the path's bounds if there is none.
  std::optional<Rect> gradient_box;
  double blur = 0;
  // It is opaque, and shares an edge with another such figure.
  bool abuts = false;
};

// Paints figures back to front. Without a box, their bounds are the box.
Painter figure_painter(std::vector<Figure> figures, std::optional<Rect> box = std::nullopt);

}  // namespace parallax
