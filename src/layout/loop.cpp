#include "layout/loop.h"

#include <algorithm>

#include "layout/pose.h"
#include "layout/style.h"
#include "layout/title.h"
#include "paint/texture.h"

namespace parallax {
namespace {

// In output pixels: less than the rounding of a position.
constexpr double kNoMove = 1e-4;
// The share of its speed by which a layer is nudged at most, where a cross-fade can serve instead.
constexpr double kMostChange = 0.1;

constexpr std::string_view kMend = R"(make it end as it starts, or remove "loop")";
constexpr std::string_view kMotionMend = R"(make it end as it starts, or use "loop": {"crossfade": 2})";

bool same_at(const std::vector<EffectSpec>& effects, double first, double last) {
  return std::ranges::all_of(effects, [&](const EffectSpec& effect) {
    return std::ranges::equal(effect.values_at(first, 1), effect.values_at(last, 1),
                              [](double a, double b) { return std::abs(a - b) < 1e-6; });
  });
}

// The speeds that would close a layer's loop.
struct Nudges {
  Vec2 layer;
  std::vector<double> bands;
  std::vector<std::string> notes;
  // The largest change, as a share of the speed.
  double change = 0;
  // Why no speed will do.
  std::optional<std::string> obstacle;
};

class LoopCloser {
 public:
  LoopCloser(const Viewport& viewport, const LayerTree& tree)
      : viewport_(viewport),
        tree_(tree),
        length_(*viewport.loop()),
        start_(camera_at(viewport, tree.followed(), 0)),
        end_(camera_at(viewport, tree.followed(), length_)) {}

  void close_scene() {
    const Scene& scene = viewport_.spec();
    if (to_pixel(scene.background.at(0)) != to_pixel(scene.background.at(length_))) {
      blame(nullptr, "the background ends on another colour", kMend);
    } else if (!same_at(scene.effects, 0, length_)) {
      blame(nullptr, "its effects end at other values", kMend);
    } else if (!scene.shots.empty()) {
      blame(nullptr, "a scene with \"shots\" cannot loop", kMend);
    }
  }

  void close(PreparedLayer& layer) {
    if (!layer.shown || comes_and_goes(layer) || (!in_view(layer, start_) && !in_view(layer, end_))) return;
    if (const auto difference = difference_at_end(layer)) return blame(layer.spec, *difference, kMend);
    if (!layer.painter) return;
    Nudges nudges = nudges_for(layer);
    const bool open = nudges.obstacle || nudges.change > kMostChange + 1e-9 || fades_clip(layer);
    if (viewport_.spec().loop_crossfade > 0 && open) {
      const auto origin = [&](double time) {
        return kept_in_frame(viewport_, layer, layer.box, time).origin;
      };
      layer.crossfade = {origin(length_) - origin(0), end_.position - start_.position};
      report_.notes.push_back(fmt::format("{}: to loop, {} keeps its speed and is cross-faded into itself",
                                          layer.spec->location.text(), layer.spec->title()));
    } else if (nudges.obstacle) {
      blame(layer.spec, *nudges.obstacle, kMotionMend);
    } else {
      layer.nudge = nudges.layer;
      layer.band_nudges = std::move(nudges.bands);
      std::ranges::move(nudges.notes, std::back_inserter(report_.notes));
    }
  }

  LoopReport take_report() { return std::move(report_); }

 private:
  void blame(const Layer* layer, const std::string& reason, std::string_view mend) {
    report_.faults.push_back(
        {layer, fmt::format("{}: the loop cannot close: {}{}; {}",
                            (layer != nullptr ? layer->location : viewport_.spec().location).text(),
                            layer != nullptr ? layer->title() + " " : "", reason, mend)});
  }

  // It does not show on both sides of the loop's join, so nothing has to match there.
  bool comes_and_goes(const PreparedLayer& layer) const {
    const Layer& spec = *layer.spec;
    return spec.from > kSameTime || spec.until < length_ - 1 / viewport_.settings().rate.per_second() ||
           spec.fade_in > 0 || (spec.fade_out > 0 && std::isfinite(spec.until)) ||
           (layer.parent != nullptr && comes_and_goes(*layer.parent));
  }

  // A layer that lasts just to the end of the lap is judged as it is when it goes.
  DrawStyle style(const PreparedLayer& layer, double time) const {
    return style_at(viewport_, layer, std::min(time, layer.spec->until - 2 * kSameTime));
  }

  bool in_view(const PreparedLayer& layer, const CameraPose& camera) const {
    for (const PreparedLayer* each = &layer; each != nullptr; each = each->parent) {
      if (style(*each, camera.time).opacity == 0) return false;
    }
    if (!layer.painter || !layer.bands.empty()) return true;
    const auto placement = place_layer(viewport_, layer, layer.box, camera);
    return placement && !extent_in_frame(viewport_, layer, *placement).empty();
  }

  std::optional<Placement> place(const PreparedLayer& layer, const CameraPose& camera,
                                 std::optional<Scroll> band = {}) const {
    return place_layer(viewport_, layer, layer.box, camera, {band, false});
  }

  // A clip that ends on another frame than it starts on can fade into itself, as a layer that is elsewhere
  // can.
  bool fades_clip(const PreparedLayer& layer) const {
    if (viewport_.spec().loop_crossfade == 0 || !std::holds_alternative<Video>(layer.spec->content))
      return false;
    const auto frame = [&](double time) { return layer.painter({time}).parts.front().picture->traits().key; };
    return frame(0) != frame(length_);
  }

  // How the layer ends other than it starts, apart from where it is.
  std::optional<std::string> difference_at_end(const PreparedLayer& layer) const {
    if (style(layer, 0).opacity != style(layer, length_).opacity) return "ends at another opacity";
    if (style(layer, 0).colors != style(layer, length_).colors) return "ends on other colours";
    if (!same_at(layer.spec->effects, layer.spec->own_time(0), layer.spec->own_time(length_))) {
      return "has effects that end at other values";
    }
    if (!layer.painter) return std::nullopt;
    const auto parts = [&](const CameraPose& camera) {
      return layer.painter(moment_at(viewport_, tree_, layer, camera)).parts;
    };
    const auto same = [](const Part& a, const Part& b) {
      return a.picture->traits().key == b.picture->traits().key && a.colors == b.colors;
    };
    if (!fades_clip(layer) && !std::ranges::equal(parts(start_), parts(end_), same)) {
      return "ends showing other colours, text or frames";
    }
    const auto first = place(layer, start_);
    const auto last = place(layer, end_);
    if (!first || !last || length(last->scale / first->scale - Vec2{1, 1}) > 1e-9) {
      return "ends at another scale, zoom or dolly";
    }
    if (length(last->turn - first->turn) > 1e-9) return "ends at another angle";
    return std::nullopt;
  }

  Nudges nudges_for(const PreparedLayer& layer) const {
    const auto travel = [&](double factor) {
      return place(layer, start_, Scroll{factor})->to_layer(place(layer, end_, Scroll{factor})->origin);
    };
    const Vec2 scale = place(layer, start_)->scale;
    Nudges nudges;
    for (const ScrollBand& band : layer.bands) {
      const double across = travel(band.first_factor).x;
      if (std::abs((across - travel(band.last_factor).x) * scale.x) > kNoMove) {
        nudges.obstacle = "has a band whose factor ramps, so its rows cannot all move by whole periods";
      }
      nudges.bands.push_back(nudge(layer, 0, across, scale.x, &band, nudges));
    }
    for (const int axis : {0, 1}) {
      nudges.layer[axis] = nudge(layer, axis, travel(layer.factor.x)[axis], scale[axis], nullptr, nudges);
    }
    return nudges;
  }

  // Gives the speed to add. A layer that moves never stops: it goes at least one period.
  double nudge(const PreparedLayer& layer, int axis, double travel, double scale, const ScrollBand* band,
               Nudges& nudges) const {
    const Layer& spec = *layer.spec;
    if (nudges.obstacle || std::abs(travel * scale) <= kNoMove) return 0;
    if (!spec.repeat[axis]) {
      nudges.obstacle = fmt::format("ends {:.6g} px away in {}, and does not \"repeat\" that way",
                                    std::abs(travel), "xy"[axis]);
      return 0;
    }
    const double period = tile_size(spec, layer.box)[axis] * (spec.mirror ? 2 : 1);
    const double periods = std::max(std::round(std::abs(travel) / period), 1.0);
    const double change = std::copysign(periods * period, travel) - travel;
    nudges.change = std::max(nudges.change, std::abs(change / travel));
    if (std::abs(change * scale) > kNoMove) {
      const std::string rows =
          band != nullptr ? fmt::format("rows {:g} to {:g} of ", band->from, band->to) : "";
      nudges.notes.push_back(
          fmt::format("{}: to loop, {} moves {:g} period{} in {}: {:.5g} px/s instead of {:.5g} ({:+.1f}%)",
                      spec.location.text(), rows + spec.title(), periods, periods == 1 ? "" : "s", "xy"[axis],
                      periods * period / length_, std::abs(travel) / length_, 100 * change / travel));
    }
    return change / length_;
  }

  const Viewport& viewport_;
  const LayerTree& tree_;
  double length_;
  CameraPose start_;
  CameraPose end_;
  LoopReport report_;
};

}  // namespace

LoopReport close_loop(const Viewport& viewport, LayerTree& tree) {
  LoopCloser closer(viewport, tree);
  closer.close_scene();
  for (PreparedLayer* layer : tree.all()) closer.close(*layer);
  return closer.take_report();
}

}  // namespace parallax
