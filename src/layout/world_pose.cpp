#include "layout/world_pose.h"

#include "paint/texture.h"

namespace parallax {

WorldPose world_pose(const Rect& view, const PreparedLayer& layer, const Rect& box, double time) {
  const Layer& spec = *layer.spec;
  const Vec2 tile = tile_size(spec, box);
  const double own = spec.own_time(time);
  WorldPose pose{spec.position.at(own) + spec.drift.integral(own), spec.scale.at(own)};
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

}  // namespace parallax
