#include "layout/titles.h"

#include "base/maths.h"

namespace parallax {
namespace {

// A group of more layers is scenery.
constexpr size_t kMostLayers = 64;
// Shares of the view's width. A title up to kEasyWidth keeps its size, one as wide as the design shrinks to
// kFullWidth, and those between keep their order of size, so that a plate stays wider than its text.
constexpr double kEasyWidth = 0.8;
constexpr double kFullWidth = 0.96;
constexpr double kMargin = 0.05;

Rect design_of(const Viewport& viewport) { return Box::of(viewport.spec().size).rect(); }

bool is_text(const PreparedLayer* layer) { return std::holds_alternative<Text>(layer->spec->content); }

bool shows_numbers(const PreparedLayer& layer) {
  return is_text(&layer) && std::get<Text>(layer.spec->content).live();
}

// Where a layer's ink is in a view, in design pixels.
Rect extent(const Rect& view, const PreparedLayer& layer, const Rect& box, double time) {
  const WorldPose pose = world_pose(view, layer, box, time);
  const Vec2 turn = maths::direction(layer.spec->rotation.at(layer.spec->own_time(time)) / 360);
  const Vec2 pivot = box.low + box.size() * layer.spec->pivot;
  return bounds_after(shows_numbers(layer) ? box : layer.bounds, [&](Vec2 p) {
    return pose.origin + pivot * pose.scale + rotate((p - pivot) * pose.scale, turn);
  });
}

// It spans the design from side to side or from top to bottom, from first to last.
bool is_backdrop(const Viewport& viewport, const PreparedLayer& layer) {
  const Rect design = design_of(viewport);
  return std::ranges::all_of(
      std::array{0.0, viewport.spec().duration / 2, viewport.spec().duration}, [&](double time) {
        const Vec2 share = extent(design, layer, layer.box, time).size() / design.size();
        return std::max(share.x, share.y) > 0.98;
      });
}

bool could_be_title(const Viewport& viewport, const PreparedLayer& layer) {
  const Layer& spec = *layer.spec;
  if (spec.repeat[0] || spec.fit != Fit::kNone || layer.bounds.empty()) return false;
  if (is_text(&layer)) return true;
  const bool figure =
      std::holds_alternative<ImageFile>(spec.content) || std::holds_alternative<Video>(spec.content) ||
      std::holds_alternative<Shapes>(spec.content) || std::holds_alternative<Sprite>(spec.content);
  return figure && !is_backdrop(viewport, layer);
}

// What ties a layer to the frame: the nearest one that is aligned, or else its outermost group.
const PreparedLayer& head_of(const PreparedLayer& layer) {
  return layer.spec->align || layer.parent == nullptr ? layer : head_of(*layer.parent);
}

bool moves_across(const PreparedLayer& layer) {
  const Curve& drift = layer.spec->drift.curves[0];
  return shows_numbers(layer) || !layer.spec->scale.constant() || !layer.spec->rotation.constant() ||
         !layer.spec->position.curves[0].constant() || !drift.constant() || drift.at(0) != 0 ||
         (layer.parent != nullptr && moves_across(*layer.parent));
}

double shrinking(double width, double view, double design) {
  const double easy = kEasyWidth * view;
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

void find_titles(const Viewport& viewport, std::span<PreparedLayer* const> layers) {
  // Rounding a size, as in 853x480, does not make another aspect.
  if ((viewport.spec().size.width - viewport.view().size().x) * viewport.scale() <= 2) return;
  // All that a trailer draws itself lies over its shots.
  const bool trailer = !viewport.spec().shots.empty();
  std::map<const PreparedLayer*, std::vector<PreparedLayer*>> titles;
  for (PreparedLayer* layer : layers) {
    if ((trailer || layer->spec->screen_space) && could_be_title(viewport, *layer)) {
      titles[&head_of(*layer)].push_back(layer);
    }
  }
  for (const auto& [head, members] : titles) {
    if (members.size() > kMostLayers ||
        !(trailer || head->spec->align || std::ranges::any_of(members, is_text))) {
      continue;
    }
    const auto title =
        std::make_shared<const std::vector<const PreparedLayer*>>(members.begin(), members.end());
    for (PreparedLayer* layer : members) layer->title = title;
  }
}

WorldPose kept_in_frame(const Viewport& viewport, const PreparedLayer& layer, const Rect& box, double time) {
  const Rect& view = viewport.view();
  const WorldPose pose = world_pose(view, layer, box, time);
  if (!layer.title) return pose;
  const Rect design = design_of(viewport);
  Rect planned;
  Rect natural;
  bool moves = false;
  for (const PreparedLayer* member : *layer.title) {
    const Rect& its_box = layer.title->size() == 1 ? box : member->box;
    planned = planned.including(extent(design, *member, its_box, time));
    natural = natural.including(extent(view, *member, its_box, time));
    moves = moves || moves_across(*member);
  }
  if (natural.empty()) return pose;
  const double scale = shrinking(natural.size().x, view.size().x, design.high.x);
  const Vec2 size = natural.size() * scale;
  const Vec2 align = head_of(layer).spec->align.value_or(Vec2{0.5, 0.5});
  Vec2 low = natural.low +
             (natural.size() - size) * Vec2{std::clamp(align.x, 0.0, 1.0), std::clamp(align.y, 0.0, 1.0)};
  low.x = left_edge(low.x, size.x, planned, view, design.high.x, moves);
  if (scale == 1 && low == natural.low) return pose;
  return {low + (pose.origin - natural.low) * scale, pose.scale * scale};
}

}  // namespace parallax
