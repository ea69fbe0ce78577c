#pragma once

#include <functional>

#include "composite/draw_list.h"
#include "layout/placement.h"

namespace parallax {

// How a layer moves while the shutter is open.
struct Sweep {
  // The part of the frame that it touches.
  Rect extent;
  // The move of the point at the extent's centre, and what each pixel across and down from there adds to it.
  Vec2 shift;
  Vec2 per_x;
  Vec2 per_y;

  // The move of the point at a place in the frame.
  Vec2 streak_at(Vec2 place) const;
  // The longest move across, and the longest down.
  Vec2 longest() const;
};

// A layer's placements when the shutter opens, at the frame's time and when it closes.
struct Shutter {
  std::optional<Placement> opening;
  Placement now;
  std::optional<Placement> closing;
};

// `extent` is the part of the frame that the layer touches. A jump, such as a held key, is not motion and
// leaves no streak.
Sweep sweep_of(const Shutter& shutter, const Rect& extent);

bool looks_alike(const Sweep& a, const Sweep& b);

// Whether streaks in the window would reach past one of a layer's edges that the window does not show. That
// happens when a backdrop starts or stops with its edge at the frame's, and would give the frame a rim.
bool reaches_hidden_edge(const Shutter& shutter, const Sweep& sweep, const Rect& edges, Box window);

// How all of a layer moves: as one, or in scroll bands that each have a sweep.
struct LayerSweep {
  std::vector<Sweep> sweeps;
  // With several, which one a place in the frame has, and whether that is the same all along a row.
  std::function<size_t(Vec2)> index_at;
  bool by_rows = true;
  // Set if the streaks would reach past an edge of the layer that the frame never shows; see Average::clamp.
  std::optional<Box> clamp;

  Vec2 longest() const;
  bool still() const { return length(longest()) < 0.1; }
};

// Gives the layer's draws over a region.
using Exposure = std::function<std::vector<Item>(Box region)>;

// The layer drawn once and smeared along its sweep, so that streaks are smooth at any length. Where it grows,
// turns or has bands, the frame is cut into cells small enough for one streak to serve each. Every pixel is a
// mean of others, so what is opaque all round stays opaque.
Item blurred(const LayerSweep& sweep, Box region, const Exposure& expose);

}  // namespace parallax
