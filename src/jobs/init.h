#pragma once

#include "import/draft.h"
#include "jobs/loaded_scene.h"

namespace parallax {

struct InitOptions {
  // A folder of layers or a Tiled map. Without one, the scene needs no art.
  std::optional<fs::path> source;
  // "-" means standard output.
  fs::path output = "scene.json";
  std::optional<Size> size;
  bool force = false;
};

// Writes a scene, once it has been read back and its art has loaded.
InitReport init_scene(const InitOptions& options, RunContext& context);

}  // namespace parallax
