#include "layout/loop.h"

#include "layout/pose.h"
#include "layout/style.h"
#include "paint/texture.h"

namespace parallax {
namespace {

// In output pixels: less than the rounding of a position.
constexpr double kNoMove = 1e-4;

class LoopCloser {
 public:
  explicit LoopCloser(const PreparedScene& scene)
      : scene_(scene), length_(*scene.loop()), start_(camera_at(scene, 0)), end_(camera_at(scene, length_)) {}

  // Each gives why the loop does not close, or nothing.
  std::optional<std::string> close_scene() const {
    if (to_pixel(scene_.spec().background.at(0)) != to_pixel(scene_.spec().background.at(length_))) {
      return "the background ends on another colour";
    }
    if (!scene_.spec().shots.empty()) return "a scene with \"shots\" cannot loop";
    return std::nullopt;
  }

  std::optional<std::string> close(PreparedLayer& layer) {
    if (!layer.shown || (!in_view(layer, start_) && !in_view(layer, end_))) return std::nullopt;
    const DrawStyle first = style_at(scene_, layer, 0);
    const DrawStyle last = style_at(scene_, layer, length_);
    if (first.opacity != last.opacity) return "ends at another opacity";
    if (first.colors != last.colors) return "ends on other colours";
    if (!layer.painter) return std::nullopt;
    const auto same = [](const Part& a, const Part& b) {
      return a.picture->traits().key == b.picture->traits().key && a.colors == b.colors;
    };
    if (!std::ranges::equal(layer.painter(moment_at(scene_, start_)).parts,
                            layer.painter(moment_at(scene_, end_)).parts, same)) {
      return "ends showing other colours, text or frames";
    }
    return close_motion(layer);
  }

  std::vector<std::string> take_notes() { return std::move(notes_); }

 private:
  bool in_view(const PreparedLayer& layer, const CameraPose& camera) const {
    for (const PreparedLayer* each = &layer; each != nullptr; each = each->parent) {
      if (style_at(scene_, *each, camera.time).opacity == 0) return false;
    }
    if (!layer.painter || !layer.bands.empty()) return true;
    const auto placement = place_layer(scene_, layer, layer.box, camera);
    return placement && !extent_in_frame(scene_, layer, *placement).empty();
  }

  std::optional<std::string> close_motion(PreparedLayer& layer) {
    const auto first = place_layer(scene_, layer, layer.box, start_, {.snap = false});
    const auto last = place_layer(scene_, layer, layer.box, end_, {.snap = false});
    if (!first || !last || length(last->scale / first->scale - Vec2{1, 1}) > 1e-9) {
      return "ends at another scale, zoom or dolly";
    }
    if (length(last->turn - first->turn) > 1e-9) return "ends at another angle";
    for (size_t i = 0; i < layer.bands.size(); ++i) {
      const ScrollBand& band = layer.bands[i];
      const auto travel = [&](double factor) {
        const PlaceOptions options{Scroll{factor, 0}, false};
        return place_layer(scene_, layer, layer.box, start_, options)
            ->to_layer(place_layer(scene_, layer, layer.box, end_, options)->origin)
            .x;
      };
      if (std::abs((travel(band.first_factor) - travel(band.last_factor)) * first->scale.x) > kNoMove) {
        return "has a band whose factor ramps, so its rows cannot all move by whole periods";
      }
      if (auto reason =
              nudge(layer, 0, travel(band.first_factor), first->scale.x, &band, layer.band_nudges[i])) {
        return reason;
      }
    }
    const Vec2 travel = first->to_layer(last->origin);
    for (const int axis : {0, 1}) {
      if (auto reason = nudge(layer, axis, travel[axis], first->scale[axis], nullptr, layer.nudge[axis])) {
        return reason;
      }
    }
    return std::nullopt;
  }

  // A layer that moves never stops: it goes at least one period.
  std::optional<std::string> nudge(const PreparedLayer& layer, int axis, double travel, double scale,
                                   const ScrollBand* band, double& speed) {
    const Layer& spec = *layer.spec;
    if (std::abs(travel * scale) <= kNoMove) return std::nullopt;
    if (!spec.repeat[axis]) {
      return fmt::format("ends {:.6g} px away in {}, and does not \"repeat\" that way", std::abs(travel),
                         "xy"[axis]);
    }
    const double period = tile_size(spec, layer.box)[axis] * (spec.mirror ? 2 : 1);
    const double periods = std::max(std::round(std::abs(travel) / period), 1.0);
    const double change = std::copysign(periods * period, travel) - travel;
    speed = change / length_;
    if (std::abs(change * scale) > kNoMove) {
      const std::string rows =
          band != nullptr ? fmt::format("rows {:g} to {:g} of ", band->from, band->to) : "";
      notes_.push_back(
          fmt::format("{}: to loop, {} moves {:g} period{} in {}: {:.5g} px/s instead of {:.5g} ({:+.1f}%)",
                      spec.location.text(), rows + spec.title(), periods, periods == 1 ? "" : "s", "xy"[axis],
                      periods * period / length_, std::abs(travel) / length_, 100 * change / travel));
    }
    return std::nullopt;
  }

  const PreparedScene& scene_;
  double length_;
  CameraPose start_;
  CameraPose end_;
  std::vector<std::string> notes_;
};

}  // namespace

std::vector<std::string> close_loop(const PreparedScene& scene, const std::vector<PreparedLayer*>& layers,
                                    std::vector<LoopFault>& faults) {
  LoopCloser closer(scene);
  const auto blame = [&](const Layer* spec, const std::string& reason) {
    faults.push_back(
        {spec, fmt::format("{}: the loop cannot close: {}; make it end as it starts, or remove \"loop\"",
                           (spec != nullptr ? spec->location : scene.spec().location).text(), reason)});
  };
  if (const auto reason = closer.close_scene()) blame(nullptr, *reason);
  for (PreparedLayer* layer : layers) {
    if (const auto reason = closer.close(*layer)) blame(layer->spec, layer->spec->title() + " " + *reason);
  }
  return closer.take_notes();
}

}  // namespace parallax
