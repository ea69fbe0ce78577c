#pragma once

#include "layout/placement.h"
#include "layout/prepared_scene.h"

// Where the camera and the layers are at a time: the formulas of docs/scene.md.
namespace parallax {

struct CameraPose {
  double time = 0;
  Vec2 position;
  double zoom = 1;
  double dolly = 0;
  Vec2 turn{1, 0};
  // In design pixels.
  Vec2 anchor;
};

CameraPose camera_at(const PreparedScene& scene, double time);
// The camera's lens once every key has passed.
CameraPose resting_camera(const PreparedScene& scene);

// Where a layer is before the camera acts: its point p is at origin + scale × p, in design pixels.
struct WorldPose {
  Vec2 origin;
  Vec2 scale{1, 1};
};
// `view` is the part of the design that `fit` and `align` measure.
WorldPose world_pose(const Rect& view, const PreparedLayer& layer, const Rect& box, double time);

// How some rows of a layer scroll, where a band sets them apart.
struct Scroll {
  double factor = 1;
  double nudge = 0;
};

struct PlaceOptions {
  std::optional<Scroll> band;
  // False gives the smooth motion of a layer that snaps.
  bool snap = true;
};

// Gives nothing if the camera has passed the layer, or it has no size. `box` is the content's at that time.
std::optional<Placement> place_layer(const PreparedScene& scene, const PreparedLayer& layer, const Rect& box,
                                     const CameraPose& camera, const PlaceOptions& options = {});

// The part of the output that a placed layer can touch. It may be empty.
Rect extent_in_frame(const PreparedScene& scene, const PreparedLayer& layer, const Placement& placement);

Moment moment_at(const PreparedScene& scene, const CameraPose& camera);

}  // namespace parallax
