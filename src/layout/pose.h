#pragma once

#include "layout/camera.h"
#include "layout/placement.h"

// Where the layers are in the output at a time: the formulas of docs/scene.md.
namespace parallax {

// How some rows of a layer scroll, where a band sets them apart.
struct Scroll {
  double factor = 1;
  double nudge = 0;
};

struct PlaceOptions {
  std::optional<Scroll> band;
  // False gives the smooth motion of a layer that snaps.
  bool snap = true;
  // For a layer that is cross-faded into itself: the copy that is a lap behind.
  bool lap_behind = false;
};

// Gives nothing if the camera has passed the layer, or it has no size. `box` is the content's at that time.
std::optional<Placement> place_layer(const Viewport& viewport, const PreparedLayer& layer, const Rect& box,
                                     const CameraPose& camera, const PlaceOptions& options = {});

// The part of the output that a placed layer can touch. It may be empty.
Rect extent_in_frame(const Viewport& viewport, const PreparedLayer& layer, const Placement& placement);

// What a layer's content may depend on, at the camera's time.
Moment moment_at(const Viewport& viewport, const LayerTree& tree, const PreparedLayer& layer,
                 const CameraPose& camera);

}  // namespace parallax
