#include "layout/shots.h"

#include <algorithm>

namespace parallax {

ShotMix shots_at(const PreparedScene& scene, double time) {
  const std::vector<Shot>& shots = scene.spec().shots;
  const auto within = [&](size_t index) {
    return ShotTime{index, scene.shots()[index]->time_after(time - shots[index].at + shots[index].start)};
  };
  const auto next = std::partition_point(shots.begin() + 1, shots.end(),
                                         [&](const Shot& shot) { return shot.at <= time + kSameTime; });
  const auto index = static_cast<size_t>(next - shots.begin() - 1);
  const double elapsed = time - shots[index].at;
  const double duration = shots[index].transition.duration;
  if (duration == 0 || elapsed + kSameTime >= duration) return {within(index)};
  return {within(index), std::max(elapsed / duration, 0.0),
          index > 0 ? std::optional(within(index - 1)) : std::nullopt};
}

}  // namespace parallax
