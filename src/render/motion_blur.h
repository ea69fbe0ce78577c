#pragma once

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
  bool still() const { return length(longest()) < 0.1; }
};

// From a layer's placements when the shutter opens, at the frame's time and when it closes; `extent` is the
// part of the frame that it touches. A jump, such as a held key, is not motion and leaves no streak.
Sweep sweep_of(const std::optional<Placement>& opening, const Placement& now,
               const std::optional<Placement>& closing, const Rect& extent);

// Gives the layer's draws over a region.
using Exposure = std::function<std::vector<Item>(Box region)>;

// The layer drawn once and smeared along its sweep, so that streaks are smooth at any length. Where it grows
// or turns, the frame is cut into cells small enough for one streak to serve each.
Item blurred(const Sweep& sweep, Box region, const Exposure& expose);

}  // namespace parallax
