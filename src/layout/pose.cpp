#include "layout/pose.h"

#include "base/maths.h"
#include "layout/titles.h"
#include "paint/texture.h"

namespace parallax {

WorldPose world_pose(const Rect& view, const PreparedLayer& layer, const Rect& box, double time) {
  const Layer& spec = *layer.spec;
  const Vec2 tile = tile_size(spec, box);
  WorldPose pose{spec.position.at(time) + spec.drift.integral(time), spec.scale.at(time)};
  if (spec.fit != Fit::kNone) {
    const Vec2 ratio = view.size() / tile;
    pose.scale = pose.scale * (spec.fit == Fit::kWidth    ? ratio.x
                               : spec.fit == Fit::kHeight ? ratio.y
                                                          : std::max(ratio.x, ratio.y));
  }
  if (spec.align) {
    Rect measured = box;
    for (const int axis : {0, 1}) {
      if (spec.period[axis] && layer.painter) measured.low[axis] = 0, measured.high[axis] = tile[axis];
    }
    measured = transformed(measured, pose.scale, {});
    pose.origin = pose.origin + view.low + (view.size() - measured.size()) * *spec.align - measured.low;
  } else if (spec.fit == Fit::kWidth || spec.fit == Fit::kCover) {
    pose.origin = pose.origin + view.low;
  }
  if (layer.parent == nullptr) return pose;
  const WorldPose group = world_pose(view, *layer.parent, {}, time);
  return {group.origin + group.scale * pose.origin, group.scale * pose.scale};
}

std::optional<Placement> place_layer(const PreparedScene& scene, const PreparedLayer& layer, const Rect& box,
                                     const CameraPose& camera, const PlaceOptions& options) {
  constexpr double kSmallestScale = 1e-9;
  constexpr double kLargestScale = 1e7;
  const Layer& spec = *layer.spec;
  const WorldPose world = kept_in_frame(scene, layer, box, camera.time);
  const Scroll scroll = options.band.value_or(Scroll{layer.factor.x, layer.nudge.x});
  const double distance = spec.screen_space ? 1 : 1 - layer.factor.x * camera.dolly;
  if (distance <= 0) return std::nullopt;
  const double lens = spec.screen_space ? 1 : camera.zoom / distance;

  Placement placement{.scale = world.scale * (lens * scene.scale())};
  for (const int axis : {0, 1}) {
    const double size = std::abs(placement.scale[axis]);
    if (!(size > kSmallestScale && size < kLargestScale)) return std::nullopt;
  }
  placement.turn = maths::direction(spec.rotation.at(camera.time) / 360);
  Vec2 q =
      world.origin + rotate(Vec2{scroll.nudge, layer.nudge.y} * world.scale * camera.time, placement.turn);
  if (!spec.screen_space) q = q - Vec2{scroll.factor, layer.factor.y} * camera.position;
  if (spec.snap && options.snap) {
    // Just over a half, so that a rounding error cannot decide a tie.
    for (const int axis : {0, 1}) {
      q[axis] = std::floor(q[axis] / world.scale[axis] + 0.5 + 1e-6) * world.scale[axis];
    }
  }
  const Vec2 pivot = (box.low + box.size() * spec.pivot) * world.scale;
  q = q + (pivot - rotate(pivot, placement.turn));
  if (!spec.screen_space) {
    q = camera.anchor + rotate((q - camera.anchor) * lens, camera.turn);
    placement.turn = rotate(placement.turn, camera.turn);
  }
  placement.origin = (q - scene.view().low) * scene.scale();
  return placement;
}

Rect extent_in_frame(const PreparedScene& scene, const PreparedLayer& layer, const Placement& placement) {
  const Rect frame = Box::of(scene.settings().size).rect();
  const Rect seen = bounds_after(frame, [&](Vec2 pixel) { return placement.to_layer(pixel); });
  Rect shown = layer.bounds.grown(Vec2{1.5, 1.5} * layer.spec->blur);
  for (const int axis : {0, 1}) {
    if (layer.spec->repeat[axis]) shown.low[axis] = seen.low[axis], shown.high[axis] = seen.high[axis];
  }
  shown = intersect(shown, seen);
  if (layer.bounds.empty() || shown.empty()) return {};
  return intersect(bounds_after(shown, [&](Vec2 p) { return placement.to_output(p); }), frame);
}

Moment moment_at(const PreparedScene& scene, const CameraPose& camera) {
  const auto read = [&scene, camera](const Text::Readout& readout) {
    using Kind = Text::Readout::Kind;
    if (readout.kind == Kind::kTime) return camera.time;
    if (readout.kind == Kind::kFrame) return static_cast<double>(scene.settings().rate.count_in(camera.time));
    if (readout.kind == Kind::kCamera) return camera.position[readout.axis];
    const PreparedLayer& layer = scene.layer_named(readout.layer, {});
    const Vec2 scrolled = layer.spec->screen_space ? Vec2{} : layer.factor * camera.position;
    return (scrolled - layer.spec->drift.integral(camera.time))[readout.axis];
  };
  return {camera.time, scene.loop(), read};
}

}  // namespace parallax
