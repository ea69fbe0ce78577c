// A loop closes by making each repeating layer move a whole number of periods, and at least one. That can
// make slow clouds race.
#include "jobs/check/rules.h"

namespace parallax {
namespace {

// Rounding to a whole number of periods speeds a layer up by more than this only if it moved under half of
// one.
constexpr double kMostSpeedUp = 2;

// The layer's speed in the loop, over the speed that the scene gave it. `nudge` is what the loop adds.
double speed_up(const PreparedScene& scene, const PreparedLayer& layer, std::optional<Scroll> band, int axis,
                double nudge) {
  if (nudge == 0) return 1;
  const double length = *scene.loop();
  const auto first = place_layer(scene, layer, layer.box, camera_at(scene, 0), {band, false});
  const auto last = place_layer(scene, layer, layer.box, camera_at(scene, length), {band, false});
  if (!first || !last) return 1;
  const double speed = first->to_layer(last->origin)[axis] / length;
  return std::abs(speed / (speed - nudge));
}

}  // namespace

std::optional<Finding> find_rushed_loop(const Inspector& inspector, const PreparedLayer& layer) {
  const PreparedScene& scene = inspector.scene();
  if (!scene.loop()) return {};
  double most = 1;
  for (const int axis : {0, 1}) most = std::max(most, speed_up(scene, layer, {}, axis, layer.nudge[axis]));
  for (size_t i = 0; i < layer.band_nudges.size(); ++i) {
    const Scroll band{layer.bands[i].first_factor, layer.band_nudges[i]};
    most = std::max(most, speed_up(scene, layer, band, 0, band.nudge));
  }
  if (most <= kMostSpeedUp + 1e-6) return {};
  return inspector.finding(
      "loop", layer,
      fmt::format(R"(moves {:.{}f} times as fast as the scene says, so that the loop can close; )"
                  R"(write "loop": {{"crossfade": 2}} to keep its speed, or give it a shorter tile)",
                  most, most < 10 ? 1 : 0));
}

}  // namespace parallax
