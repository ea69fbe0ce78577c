#include "render/motion.h"

#include "layout/pose.h"
#include "layout/shots.h"
#include "layout/style.h"

namespace parallax {
namespace {

void include(Motion& motion, const Motion& other) {
  motion.speed = {std::max(motion.speed.x, other.speed.x), std::max(motion.speed.y, other.speed.y)};
  motion.fade = std::max(motion.fade, other.fade);
  motion.cut = motion.cut || other.cut;
  motion.crisp = motion.crisp || other.crisp;
  motion.footage = motion.footage || other.footage;
}

double style_change(const PreparedScene& scene, const PreparedLayer& layer, double from, double to) {
  double change = 0;
  for (const PreparedLayer* each = &layer; each != nullptr; each = each->parent) {
    const DrawStyle before = style_at(scene, *each, from);
    const DrawStyle after = style_at(scene, *each, to);
    if (before.opacity == 0 && after.opacity == 0) return -1;
    change = std::max({change, std::abs(after.opacity - before.opacity) * 255.0 / kFullOpacity,
                       difference(before.colors, after.colors)});
  }
  if (std::holds_alternative<Text>(layer.spec->content)) return change;
  const std::vector<Part> before = layer.painter({layer.spec->own_time(from)}).parts;
  const std::vector<Part> after = layer.painter({layer.spec->own_time(to)}).parts;
  for (size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    change = std::max(change, difference(before[i].colors, after[i].colors));
  }
  return change;
}

bool plays_footage(const PreparedLayer& layer, double time) {
  const Content& content = layer.spec->content;
  if (!std::holds_alternative<Video>(content) && !std::holds_alternative<ImageFile>(content)) return false;
  return layer.painter({layer.spec->own_time(time)}).parts.front().footage;
}

Motion layer_motion(const PreparedScene& scene, const PreparedLayer& layer, const CameraPose& from,
                    const CameraPose& to) {
  // A bird does not decide how the whole frame is encoded.
  constexpr double kLeastShareOfFrame = 0.02;
  const Vec2 frame = scene.settings().size.vec();
  const auto now = place_layer(scene, layer, layer.box, to);
  const Rect extent = now ? extent_in_frame(scene, layer, *now) : Rect();
  if (extent.empty() || extent.size().x * extent.size().y < kLeastShareOfFrame * frame.x * frame.y) return {};
  Motion motion{.fade = style_change(scene, layer, from.time, to.time)};
  if (motion.fade < 0) return {};
  motion.footage = plays_footage(layer, to.time);
  std::vector<std::optional<Scroll>> scrolls(1);
  for (size_t i = 0; i < layer.bands.size(); ++i) {
    for (const double factor : {layer.bands[i].first_factor, layer.bands[i].last_factor}) {
      scrolls.emplace_back(Scroll{factor, layer.band_nudges[i]});
    }
  }
  for (const std::optional<Scroll>& scroll : scrolls) {
    const auto before = place_layer(scene, layer, layer.box, from, {scroll, false});
    const auto after = place_layer(scene, layer, layer.box, to, {scroll, false});
    if (!before || std::holds_alternative<Flood>(layer.spec->content)) break;
    for (const Vec2 corner : extent.corners()) {
      const Vec2 move = corner - before->to_output(after->to_layer(corner));
      include(motion, {magnitudes(move)});
    }
  }
  motion.crisp = length(motion.speed) > 0.01 && (keeps_texels_crisp(layer.spec->filter) || layer.spec->snap);
  return motion;
}

Motion shot_motion(const PreparedScene& scene, double from, double to) {
  using Kind = Transition::Kind;
  const ShotMix before = shots_at(scene, from);
  const ShotMix after = shots_at(scene, to);
  const Transition& transition = scene.spec().shots[after.current.index].transition;
  const bool same_shot = before.current.index == after.current.index;
  if (!same_shot && after.progress >= 1) return {.cut = true};
  Motion motion;
  for (const auto& shot : {std::optional(after.current), after.previous}) {
    if (shot) {
      include(motion, motion_between(*scene.shots()[shot->index], shot->time - (to - from), shot->time));
    }
  }
  const double step = after.progress - (same_shot ? before.progress : 0);
  if (transition.kind == Kind::kFade || transition.kind == Kind::kDip) {
    include(motion, {.fade = step * (transition.kind == Kind::kDip ? 510 : 255)});
  }
  if (transition.kind == Kind::kSlide) {
    include(motion, {magnitudes(transition.direction) * scene.settings().size.vec() * (1.5 * step)});
  }
  return motion;
}

}  // namespace

Motion motion_between(const PreparedScene& scene, double from, double to) {
  Motion motion = scene.shots().empty() ? Motion() : shot_motion(scene, from, to);
  const Animated<Color>& background = scene.spec().background;
  for (int i = 0; i < 4; ++i) {
    include(motion, {.fade = std::abs(background.at(to)[i] - background.at(from)[i])});
  }
  const CameraPose before = camera_at(scene, from);
  const CameraPose after = camera_at(scene, to);
  for (const PreparedLayer* layer : scene.all_layers()) {
    if (layer->shown && layer->painter) include(motion, layer_motion(scene, *layer, before, after));
  }
  return motion;
}

}  // namespace parallax
