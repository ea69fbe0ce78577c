#include "layout/prepared_scene.h"

#include "layout/pose.h"
#include "layout/scene_assets.h"
#include "layout/titles.h"

namespace parallax {
namespace {

void set_resting_scales(const Viewport& viewport, LayerTree& tree) {
  const CameraPose resting = resting_camera(viewport);
  for (PreparedLayer* layer : tree.all()) {
    const auto placement = place_layer(viewport, *layer, layer->box, resting);
    layer->resting_scale = placement ? magnitudes(placement->scale) : Vec2{1, 1} * viewport.scale();
  }
}

}  // namespace

PreparedScene::PreparedScene(const std::shared_ptr<const Scene>& scene, const Settings& settings,
                             Assets& assets)
    : PreparedScene(scene, settings, *std::make_unique<SceneAssets>(assets, scene->location)) {}

PreparedScene::PreparedScene(std::shared_ptr<const Scene> scene, const Settings& settings,
                             SceneAssets& assets)
    : Viewport(std::move(scene), settings) {
  const Viewport& viewport = *this;
  Problems problems;
  auto tree = std::make_unique<LayerTree>(viewport, assets, problems);
  for (const Shot& shot : spec().shots) {
    problems.attempt(
        [&] { shots_.push_back(std::make_unique<const PreparedScene>(shot.scene, settings, assets)); });
    assets.check_limits();
  }
  problems.raise();

  arrange_titles(viewport, tree->all(), assets);
  set_resting_scales(viewport, *tree);
  if (loop()) loops_ = close_loop(viewport, *tree);
  tree_ = std::move(tree);

  if (!settings.allow_open_loop) {
    for (const LoopFault& fault : loops_.faults) problems.add(fault.message);
    problems.raise();
  }
  for (const auto& shot : shots_) {
    loops_.notes.insert(loops_.notes.end(), shot->notes().begin(), shot->notes().end());
  }
}

}  // namespace parallax
