#include "jobs/preview/camera_path.h"

#include "layout/pose.h"
#include "render/frame_list.h"

namespace parallax {

CameraSample sample_camera(const PreparedScene& scene, double time) {
  if (!scene.shots().empty()) {
    const ShotTime shot = shots_at(scene, time).current;
    CameraSample sample = sample_camera(*scene.shots()[shot.index], shot.time);
    sample.shot.insert(sample.shot.begin(), shot.index + 1);
    return sample;
  }
  const CameraPose camera = camera_at(scene, time);
  CameraSample sample{.position = camera.position,
                      .zoom = camera.zoom,
                      .dolly = camera.dolly,
                      .rotation = scene.spec().camera.rotation.at(time),
                      .aim = camera.position + camera.anchor};
  if (camera.dolly >= 1 || camera.zoom <= 0) return sample;
  for (const Vec2 corner : scene.view().corners()) {
    sample.view.push_back(sample.aim + rotate_back(corner - camera.anchor, camera.turn) * (1 - camera.dolly) /
                                           camera.zoom);
  }
  return sample;
}

}  // namespace parallax
