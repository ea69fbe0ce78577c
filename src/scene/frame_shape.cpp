#include "scene/frame_shape.h"

namespace parallax {

Scene shaped_for(Scene scene, Size output) {
  // In a square, neither side is over a tenth longer than the other.
  const bool tall = 10 * output.height > 11 * output.width;
  const bool wide = 10 * output.width > 11 * output.height;
  const std::shared_ptr<const Scene> shaped = tall ? scene.portrait : wide ? nullptr : scene.square;
  scene.portrait = scene.square = nullptr;
  if (!shaped) return scene;
  scene.camera = shaped->camera;
  scene.layers = shaped->layers;
  scene.shots = shaped->shots;
  return scene;
}

}  // namespace parallax
