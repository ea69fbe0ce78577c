#include "layout/world_pose.h"

#include "paint/texture.h"

namespace parallax {

double fit_scale(const Rect& view, const Layer& layer, const Rect& box) {
  if (layer.fit == Fit::kNone) return 1;
  const Vec2 ratio = view.size() / tile_size(layer, box);
  return layer.fit == Fit::kWidth    ? ratio.x
         : layer.fit == Fit::kHeight ? ratio.y
                                     : std::max(ratio.x, ratio.y);
}

Rect aligned_box(const PreparedLayer& layer, const Rect& box, Vec2 scale) {
  Rect measured = box;
  for (const int axis : {0, 1}) {
    const std::optional<double>& period = layer.spec->period[axis];
    if (period && layer.painter) measured.low[axis] = 0, measured.high[axis] = *period;
  }
  return transformed(measured, scale, {});
}

WorldPose world_pose(const Rect& view, const PreparedLayer& layer, const Rect& box, double time) {
  const Layer& spec = *layer.spec;
  const double own = spec.own_time(time);
  WorldPose pose{spec.position.at(own) + spec.drift.integral(own),
                 spec.scale.at(own) * fit_scale(view, spec, box)};
  if (layer.slot || spec.align) {
    const auto [area, align] = layer.slot ? *layer.slot : PreparedLayer::Slot{view, *spec.align};
    const Rect measured = aligned_box(layer, box, pose.scale);
    pose.origin = pose.origin + area.low + (area.size() - measured.size()) * align - measured.low;
  } else if (spec.fit == Fit::kWidth || spec.fit == Fit::kCover) {
    pose.origin = pose.origin + view.low;
  }
  if (layer.parent == nullptr) return pose;
  const WorldPose group = world_pose(view, *layer.parent, layer.parent->box, time);
  return {group.origin + group.scale * pose.origin, group.scale * pose.scale};
}

}  // namespace parallax
