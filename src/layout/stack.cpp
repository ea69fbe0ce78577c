#include "layout/stack.h"

#include <algorithm>

#include "base/limits.h"
#include "layout/world_pose.h"

namespace parallax {
namespace {

// An empty cell of a batch's row leaves no hole.
bool takes_room(const PreparedLayer& layer) {
  return layer.spec->visible && !layer.box.empty() && (!layer.painter || !layer.bounds.empty());
}

Rect settled_box(const PreparedLayer& layer, const Rect& box, const Rect& view) {
  return aligned_box(layer, box, settled_scale(*layer.spec) * fit_scale(view, *layer.spec, box));
}

// What the layers of a plain group cover, once they have come to rest.
Rect box_of_group(const PreparedLayer& group, const Rect& view) {
  Rect box;
  for (const PreparedLayer& layer : group.children) {
    const bool plain = !layer.painter && !is_stack(layer);
    if (plain ? !layer.spec->visible : !takes_room(layer)) continue;
    const Rect own = settled_box(layer, plain ? box_of_group(layer, view) : layer.box, view);
    box = box.including(transformed(own, {1, 1}, layer.spec->position.at(limits::kSeconds)));
  }
  return box;
}

// A column's layers line up on the side that the column is aligned to. A row's are centred.
double side_of(const PreparedLayer& stack, int across) {
  for (const PreparedLayer* group = &stack; across == 0 && group != nullptr && is_stack(*group);
       group = group->parent) {
    if (group->spec->align) return std::clamp(group->spec->align->x, 0.0, 1.0);
  }
  return 0.5;
}

void lay_out(PreparedLayer& stack, const LayerGroup& spec, const Rect& view) {
  const int along = *spec.stack;
  const int across = 1 - along;
  stack.box = {};
  double next = 0;
  for (PreparedLayer& layer : stack.children) {
    if (!layer.painter && !is_stack(layer)) {
      layer.box = box_of_group(layer, view);
      // A label is aligned on the plate that it is grouped with, and not in the frame.
      for (PreparedLayer& child : layer.children) {
        if (child.spec->align) child.slot = {layer.box, *child.spec->align};
      }
    }
    Rect area;
    area.low[along] = area.high[along] = next;
    if (takes_room(layer)) {
      area.high = area.low + settled_box(layer, layer.box, view).size();
      stack.box = stack.box.including(area);
      next = area.high[along] + spec.gap;
    }
    Vec2 align{0.5, 0.5};
    align[across] = layer.spec->align ? (*layer.spec->align)[across] : side_of(stack, across);
    layer.slot = {area, align};
  }
  for (PreparedLayer& layer : stack.children) layer.slot->area.high[across] = stack.box.high[across];
}

}  // namespace

void lay_out_stacks(PreparedLayer& layer, const Rect& view) {
  for (PreparedLayer& child : layer.children) lay_out_stacks(child, view);
  if (is_stack(layer)) lay_out(layer, std::get<LayerGroup>(layer.spec->content), view);
}

bool is_stack(const PreparedLayer& layer) {
  const auto* group = std::get_if<LayerGroup>(&layer.spec->content);
  return group != nullptr && group->stack;
}

Vec2 settled_scale(const Layer& layer) {
  Vec2 scale = layer.scale.at(limits::kSeconds);
  for (const int axis : {0, 1}) {
    if (scale[axis] != 0) continue;
    const Curve& curve = layer.scale.curves[axis];
    std::vector<double> times{0};
    curve.add_key_times(0, limits::kSeconds, times);
    for (const double time : times) scale[axis] = std::max(scale[axis], std::abs(curve.at(time)));
  }
  return scale;
}

}  // namespace parallax
