#pragma once

#include <algorithm>

#include "paint/picture.h"
#include "pixel/blend.h"

namespace parallax {

// A fill with fixed colours, laid across a box.
class Shading {
 public:
  // The fill as it is at time 0.
  Shading(const Fill& fill, const Rect& box);

  // For a fill that changes: how many intervals lie between its stops (one, for a plain colour), a grey
  // stand-in for each, and the map from that grey to the interval's colours at a time.
  static int intervals(const Fill& fill) { return std::max(static_cast<int>(fill.stops.size()) - 1, 1); }
  static Shading grey_interval(const Fill& fill, const Rect& box, int interval);
  static ColorMap interval_colors(const Fill& fill, int interval, double time);

  bool dithered() const { return stops_.size() > 1 && steps_ == 0; }
  bool plain() const { return stops_.size() == 1; }
  bool opaque() const {
    return std::ranges::all_of(stops_, [](const Stop& stop) { return stop.color[3] >= 255; });
  }
  Digest key() const;

  // Writes the texels `x` of a canvas's row `y`, at a coverage from 0 to 255, from `to` on.
  void shade(const Canvas& canvas, int y, Span x, int coverage, Pixel* to) const;

 private:
  struct Stop {
    double at = 0;
    Premultiplied color{};
  };

  // The colour is the same all along a row.
  bool by_rows() const { return slope_.x == 0; }
  Premultiplied color_at(Vec2 point) const;

  std::vector<Stop> stops_;
  // A point's position along the gradient is the length of (p − origin) × slope if radial, else its sum.
  Vec2 origin_;
  Vec2 slope_;
  bool radial_;
  double curve_;
  int steps_;
};

}  // namespace parallax
