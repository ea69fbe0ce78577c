#include "layout/title.h"

#include <algorithm>

#include "base/maths.h"

namespace parallax {
namespace {

// Shares of the view's width. A title as wide as the design shrinks to kFullWidth, and narrower ones keep
// their order of size, so that a plate stays wider than its text.
constexpr double kFullWidth = 0.96;
constexpr double kMargin = 0.05;

bool changes_size(const PreparedLayer& layer) {
  const auto* text = std::get_if<Text>(&layer.spec->content);
  return text != nullptr && text->live();
}

// Where the content is, if its box is now this one. A subtitle's box has a margin, which holds no ink.
Rect inked_part(const PreparedLayer& layer, const Rect& box) {
  if (!changes_size(layer)) return layer.bounds;
  if (!std::get<Text>(layer.spec->content).subtitles || layer.bounds.empty()) return box;
  return box.grown({0, (layer.bounds.size().y - layer.box.size().y) / 2});
}

bool moves_across(const PreparedLayer& layer) {
  const Curve& drift = layer.spec->drift.curves[0];
  return changes_size(layer) || !layer.spec->scale.constant() || !layer.spec->rotation.constant() ||
         !layer.spec->position.curves[0].constant() || !drift.constant() || drift.at(0) != 0 ||
         (layer.parent != nullptr && moves_across(*layer.parent));
}

double shrinking(double width, double view, double design) {
  const double easy = Title::kEasyWidth * view;
  if (width <= easy) return 1;
  if (width >= design) return kFullWidth * view / design;
  return (easy + (kFullWidth * view - easy) * (width - easy) / (design - easy)) / width;
}

// Where the left edge of a title goes, from where it would be. `planned` is its extent in the design.
double left_edge(double left, double width, const Rect& planned, const Rect& view, double design,
                 bool moves) {
  const double left_gap = planned.low.x;
  const double right_gap = design - planned.high.x;
  const double spare = view.size().x - width;
  const double scale = width / planned.size().x;
  // What sticks out of the design sticks out of the view as much, so that it can slide in.
  if (left_gap <= 0 && right_gap <= 0) {
    const double cut = left_gap + right_gap;
    return view.low.x + (cut < 0 ? std::min(spare, 0.0) * left_gap / cut : 0) + std::max(spare, 0.0) / 2;
  }
  if (left_gap <= 0) return view.low.x + left_gap * scale;
  if (right_gap <= 0) return view.high.x - width - right_gap * scale;
  const double before = spare * left_gap / (left_gap + right_gap);
  const double margin = kMargin * view.size().x;
  const bool inside = left >= view.low.x + std::min(before, margin) &&
                      left + width <= view.high.x - std::min(spare - before, margin);
  // One that moves always keeps its place in proportion, or it would jump on reaching the margin.
  return inside && !moves ? left : view.low.x + before;
}

}  // namespace

Rect ink_of(const Rect& view, const PreparedLayer& layer, const Rect& box, double time) {
  const WorldPose pose = world_pose(view, layer, box, time);
  const Vec2 turn = maths::direction(layer.spec->rotation.at(layer.spec->own_time(time)) / 360);
  const Vec2 pivot = box.low + box.size() * layer.spec->pivot;
  return bounds_after(inked_part(layer, box), [&](Vec2 p) {
    return pose.origin + pivot * pose.scale + rotate((p - pivot) * pose.scale, turn);
  });
}

Title::Extents Title::at(const Viewport& viewport, double time, const std::optional<Rect>& box) const {
  const Rect& view = viewport.view();
  const Rect design = Box::of(viewport.spec().size).rect();
  Rect planned;
  Rect natural;
  bool moves = false;
  for (const PreparedLayer* layer : layers) {
    const Rect& its_box = box && layers.size() == 1 ? *box : layer->box;
    planned = planned.including(ink_of(design, *layer, its_box, time));
    natural = natural.including(ink_of(view, *layer, its_box, time));
    moves = moves || moves_across(*layer);
  }
  if (natural.empty()) return {planned, natural, natural};
  double scale = std::min(shrinking(natural.size().x, view.size().x, design.high.x), most_scale.value_or(1));
  if (rewrap) {
    const Rect before{planned.low + rewrap->change.low, planned.high + rewrap->change.high};
    if (!before.empty()) planned = before;
    scale = std::min(scale, (planned.size().y + rewrap->above + rewrap->below) / natural.size().y);
  }
  const Vec2 size = natural.size() * scale;
  const Vec2 align = head->spec->align.value_or(Vec2{0.5, 0.5});
  Vec2 low = natural.low +
             (natural.size() - size) * Vec2{std::clamp(align.x, 0.0, 1.0), std::clamp(align.y, 0.0, 1.0)};
  low.x = left_edge(low.x, size.x, planned, view, design.high.x, moves || most_scale || rewrap);
  if (rewrap) {
    low.y = std::max(std::min(low.y, planned.high.y + rewrap->below - size.y), planned.low.y - rewrap->above);
  }
  return {planned, natural, {low, low + size}, scale};
}

WorldPose kept_in_frame(const Viewport& viewport, const PreparedLayer& layer, const Rect& box, double time) {
  const WorldPose pose = world_pose(viewport.view(), layer, box, time);
  if (!layer.title) return pose;
  const Title::Extents title = layer.title->at(viewport, time, box);
  if (title.scale == 1 && title.placed.low == title.natural.low) return pose;
  return {title.placed.low + (pose.origin - title.natural.low) * title.scale, pose.scale * title.scale};
}

}  // namespace parallax
