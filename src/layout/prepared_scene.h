#pragma once

#include "layout/camera.h"
#include "layout/layer_tree.h"
#include "layout/loop.h"

namespace parallax {

// A scene made ready for one output size and rate. It never changes, so any thread may draw frames from it.
class PreparedScene : public Viewport {
 public:
  // Loads every file. Throws one Error that has a line for every mistake found.
  PreparedScene(const std::shared_ptr<const Scene>& scene, const Settings& settings, Assets& assets);
  // For a shot.
  PreparedScene(std::shared_ptr<const Scene> scene, const Settings& settings, SceneAssets& assets);

  const LayerTree& tree() const { return *tree_; }
  const std::vector<PreparedLayer>& layers() const { return tree().roots(); }
  std::span<const PreparedLayer* const> all_layers() const { return tree().all(); }
  // One for each of the scene's shots.
  const std::vector<std::unique_ptr<const PreparedScene>>& shots() const { return shots_; }

  // What was changed to close loops, here and in the shots.
  const std::vector<std::string>& notes() const { return loops_.notes; }
  const std::vector<LoopFault>& loop_faults() const { return loops_.faults; }

 private:
  std::unique_ptr<const LayerTree> tree_;
  std::vector<std::unique_ptr<const PreparedScene>> shots_;
  LoopReport loops_;
};

inline CameraPose camera_at(const PreparedScene& scene, double time) {
  return camera_at(scene, scene.tree().followed(), time);
}

}  // namespace parallax
