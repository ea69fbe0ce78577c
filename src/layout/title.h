#pragma once

#include "layout/world_pose.h"

// Where one title goes in a view that is narrower than the design. "Narrow frames" in docs/scene.md has the
// rules, and titles.h finds the titles.
namespace parallax {

// Layers that shrink and move as one.
struct Title {
  // A title up to this share of the view's width keeps its size.
  static constexpr double kEasyWidth = 0.8;

  // Its ink at one time, in design pixels.
  struct Extents {
    // As the design has it; as the view would have it; and once it is shrunk and moved.
    Rect planned;
    Rect natural;
    Rect placed;
    double scale = 1;
  };
  // `box` is the content's at that time, for a title of one layer.
  Extents at(const Viewport& viewport, double time, const std::optional<Rect>& box = {}) const;

  // What ties it to the frame.
  const PreparedLayer* head = nullptr;
  std::vector<PreparedLayer*> layers;
  // Set if it must make way for another title.
  std::optional<double> most_scale;

  struct Rewrap {
    // How far each side of its ink lay from the new one, before its text was wrapped anew.
    Rect change;
    // How far it may reach above and below the rows that it had.
    double above = 0;
    double below = 0;
  };
  std::optional<Rewrap> rewrap;
};

// Where a layer's ink is in a view, in design pixels.
Rect ink_of(const Rect& view, const PreparedLayer& layer, const Rect& box, double time);

// The layer's pose in the viewport's view: for a title, shrunk and moved as far as it needs to be.
WorldPose kept_in_frame(const Viewport& viewport, const PreparedLayer& layer, const Rect& box, double time);

}  // namespace parallax
