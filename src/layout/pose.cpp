#include "layout/pose.h"

#include "base/maths.h"
#include "layout/title.h"

namespace parallax {

std::optional<Placement> place_layer(const Viewport& viewport, const PreparedLayer& layer, const Rect& box,
                                     const CameraPose& camera, const PlaceOptions& options) {
  constexpr double kSmallestScale = 1e-9;
  constexpr double kLargestScale = 1e7;
  const Layer& spec = *layer.spec;
  const WorldPose world = kept_in_frame(viewport, layer, box, camera.time);
  const double distance = spec.screen_space ? 1 : 1 - layer.factor.x * camera.dolly;
  if (distance <= 0) return std::nullopt;
  const double lens = spec.screen_space ? 1 : camera.zoom / distance;

  Placement placement{.scale = world.scale * (lens * viewport.scale())};
  for (const int axis : {0, 1}) {
    const double size = std::abs(placement.scale[axis]);
    if (!(size > kSmallestScale && size < kLargestScale)) return std::nullopt;
  }
  placement.turn = maths::direction(spec.rotation.at(spec.own_time(camera.time)) / 360);
  const PreparedLayer::Lap lap = options.lap_behind ? *layer.crossfade : PreparedLayer::Lap();
  const Vec2 scrolled = spec.screen_space ? Vec2() : camera.position - lap.camera;
  Vec2 q = world.origin - lap.layer + rotate(layer.nudge * world.scale * camera.time, placement.turn) -
           layer.factor * scrolled;
  // A band slides along the layer's own rows, however the layer is turned, so that no gap opens beside it.
  double slide = 0;
  if (const std::optional<Scroll>& band = options.band) {
    slide = (band->nudge - layer.nudge.x) * world.scale.x * camera.time -
            (band->factor - layer.factor.x) * scrolled.x;
  }
  if (spec.snap && options.snap) {
    // Just over a half, so that a rounding error cannot decide a tie.
    const auto snapped = [](double at, double texel) { return std::floor(at / texel + 0.5 + 1e-6) * texel; };
    const Vec2 whole{snapped(q.x, world.scale.x), snapped(q.y, world.scale.y)};
    slide = snapped(q.x + slide, world.scale.x) - whole.x;
    q = whole;
  }
  q = q + rotate({slide, 0}, placement.turn);
  const Vec2 pivot = (box.low + box.size() * spec.pivot) * world.scale;
  q = q + (pivot - rotate(pivot, placement.turn));
  if (!spec.screen_space) {
    q = camera.anchor + rotate((q - camera.anchor) * lens, camera.turn);
    placement.turn = rotate(placement.turn, camera.turn);
  }
  placement.origin = viewport.to_output(q);
  return placement;
}

Rect extent_in_frame(const Viewport& viewport, const PreparedLayer& layer, const Placement& placement) {
  const Rect frame = Box::of(viewport.settings().size).rect();
  const Rect seen = bounds_after(frame, [&](Vec2 pixel) { return placement.to_layer(pixel); });
  Rect shown = layer.bounds.grown(Vec2{1.5, 1.5} * layer.spec->blur);
  for (const int axis : {0, 1}) {
    if (layer.spec->repeat[axis]) shown.low[axis] = seen.low[axis], shown.high[axis] = seen.high[axis];
  }
  shown = intersect(shown, seen);
  if (layer.bounds.empty() || shown.empty()) return {};
  return intersect(bounds_after(shown, [&](Vec2 p) { return placement.to_output(p); }), frame);
}

Moment moment_at(const Viewport& viewport, const LayerTree& tree, const PreparedLayer& layer,
                 const CameraPose& camera) {
  const auto read = [&viewport, &tree, camera](const Text::Readout& readout) {
    using Kind = Text::Readout::Kind;
    if (readout.kind == Kind::kTime) return camera.time;
    if (readout.kind == Kind::kFrame)
      return static_cast<double>(viewport.settings().rate.count_in(camera.time));
    if (readout.kind == Kind::kCamera) return camera.position[readout.axis];
    const PreparedLayer& named = tree.named(readout.layer, {});
    const Vec2 scrolled = named.spec->screen_space ? Vec2{} : named.factor * camera.position;
    return (scrolled - named.spec->drift.integral(named.spec->own_time(camera.time)))[readout.axis];
  };
  return {layer.spec->own_time(camera.time), viewport.loop(), read};
}

}  // namespace parallax
