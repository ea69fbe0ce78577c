#include "layout/camera.h"

#include "base/limits.h"
#include "base/maths.h"
#include "layout/world_pose.h"

namespace parallax {
namespace {

// The camera position that puts the followed layer's centre on the anchor.
class Target {
 public:
  Target(const Viewport& viewport, const PreparedLayer& layer) : viewport_(viewport), layer_(layer) {}

  // A loop has always been running, so before time 0 the layer is on its previous lap.
  Vec2 at(double time) const {
    const std::optional<double> loop = viewport_.loop();
    if (!loop || time >= 0) return exactly_at(time);
    const double laps = std::floor(time / *loop);
    return exactly_at(time - laps * *loop) + (exactly_at(*loop) - exactly_at(0)) * laps;
  }

  // The times between which the target moves smoothly, in order. Of too many, the latest matter most.
  std::vector<double> corners(double from, double to) const {
    constexpr double kMostLaps = 256;
    constexpr ptrdiff_t kMostCorners = 8192;
    std::vector<double> times;
    const double lap = viewport_.loop().value_or(0);
    for (int i = 0; i == 0 || (lap > 0 && -(i - 1) * lap > from && i < kMostLaps); ++i) {
      for (const PreparedLayer* layer = &layer_; layer != nullptr; layer = layer->parent) {
        const double start = layer->spec->from;
        for (const auto* animated : {&layer->spec->position, &layer->spec->scale, &layer->spec->drift}) {
          for (const Curve& curve : animated->curves) {
            const size_t known = times.size();
            curve.add_key_times(from + i * lap - start, (i == 0 ? to : lap + 1e-9) - start, times);
            for (size_t k = known; k < times.size(); ++k) times[k] += start - i * lap;
          }
        }
      }
      if (std::ssize(times) > kMostCorners) break;
    }
    std::erase_if(times, [&](double time) { return time <= from || time >= to; });
    std::sort(times.begin(), times.end());
    times.erase(std::unique(times.begin(), times.end()), times.end());
    times.erase(times.begin(), times.end() - std::min(std::ssize(times), kMostCorners));
    times.insert(times.begin(), from);
    times.push_back(to);
    return times;
  }

 private:
  Vec2 exactly_at(double time) const {
    const WorldPose pose = world_pose(viewport_.view(), layer_, layer_.box, time);
    const Vec2 offset = pose.origin + pose.scale * layer_.box.centre() -
                        viewport_.spec().camera.anchor.at(time) * viewport_.spec().size.vec();
    return {layer_.factor.x != 0 ? offset.x / layer_.factor.x : 0,
            layer_.factor.y != 0 ? offset.y / layer_.factor.y : 0};
  }

  const Viewport& viewport_;
  const PreparedLayer& layer_;
};

// A camera whose lag decays as exp(−k t) is at the mean of the target's past, weighted by k exp(−k age).
// Only the last 24 / k seconds count, so a frame costs the same however late it is.
Vec2 followed_position(const Viewport& viewport, const PreparedLayer& layer, double k, double time) {
  constexpr double kMemory = 24;
  constexpr double kMostPanels = 1024;
  const Target target(viewport, layer);
  if (k == 0) return target.at(time);
  const double from = viewport.loop() ? time - kMemory / k : std::max(time - kMemory / k, 0.0);
  const Vec2 now = target.at(time);
  if (from >= time) return now;
  const double panel = std::max(std::min(0.5 / k, 1.0 / 16), (time - from) / kMostPanels);
  Vec2 lag = (now - target.at(from)) * maths::exp(-k * (time - from));
  const std::vector<double> corners = target.corners(from, time);
  for (size_t i = 1; i < corners.size(); ++i) {
    const int panels = static_cast<int>((corners[i] - corners[i - 1]) / panel) + 1;
    const double width = (corners[i] - corners[i - 1]) / panels;
    for (int j = 0; j < panels; ++j) {
      for (const auto& [at, weight] : maths::kGaussPoints) {
        const double then = corners[i - 1] + (j + at) * width;
        lag = lag + (now - target.at(then)) * (weight * width * k * maths::exp(-k * (time - then)));
      }
    }
  }
  return now - lag;
}

// Smooth noise within the amplitude. In a loop it has a whole number of beats, and repeats.
Vec2 shake_at(const Camera::Shake& shake, std::optional<double> loop, double time) {
  const double beats = loop ? std::max(std::round(*loop * shake.frequency), 1.0) : 0;
  const double beat = loop ? time / *loop * beats : time * shake.frequency;
  Vec2 offset;
  for (const int axis : {0, 1}) {
    // The axes are half a beat apart, so the camera never comes to rest.
    const double along = beat + axis * 0.5;
    const auto value = [&](int64_t i) {
      return 2 * maths::random(shake.seed, loop ? maths::floor_mod(i, static_cast<int64_t>(beats)) : i,
                               axis) -
             1;
    };
    const auto whole = static_cast<int64_t>(std::floor(along));
    offset[axis] =
        value(whole) + (value(whole + 1) - value(whole)) * maths::smoothstep(along - std::floor(along));
  }
  return offset * shake.amplitude.at(time);
}

// Keeps what the camera sees of the world, at factor 1, inside the limits; or centred, if it is larger.
Vec2 within_limits(const Viewport& viewport, const CameraPose& camera, Vec2 position) {
  const std::optional<Rect>& limits = viewport.spec().camera.limits;
  if (!limits) return position;
  const double reach = std::max(1 - camera.dolly, 0.0) / camera.zoom;
  const Rect seen = bounds_after(viewport.view(), [&](Vec2 p) {
    return camera.anchor + rotate_back(p - camera.anchor, camera.turn) * reach;
  });
  for (const int axis : {0, 1}) {
    const double least = limits->low[axis] - seen.low[axis];
    const double most = limits->high[axis] - seen.high[axis];
    position[axis] = least <= most ? std::clamp(position[axis], least, most) : (least + most) / 2;
  }
  return position;
}

CameraPose lens_at(const Viewport& viewport, double time) {
  const Camera& camera = viewport.spec().camera;
  return {.time = time,
          .zoom = std::max(camera.zoom.at(time), 1 / limits::kScale),
          .dolly = camera.dolly.at(time),
          .turn = maths::direction(camera.rotation.at(time) / 360),
          .anchor = camera.anchor.at(time) * viewport.spec().size.vec()};
}

}  // namespace

CameraPose camera_at(const Viewport& viewport, const PreparedLayer* followed, double time) {
  const Camera& camera = viewport.spec().camera;
  CameraPose pose = lens_at(viewport, time);
  Vec2 position = camera.position.at(time) + camera.velocity.integral(time);
  if (camera.follow)
    position = position + followed_position(viewport, *followed, camera.follow->smoothing, time);
  pose.position = within_limits(viewport, pose, position);
  if (camera.shake) {
    pose.position =
        within_limits(viewport, pose, pose.position + shake_at(*camera.shake, viewport.loop(), time));
  }
  return pose;
}

CameraPose resting_camera(const Viewport& viewport) { return lens_at(viewport, limits::kSeconds); }

}  // namespace parallax
