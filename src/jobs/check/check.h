#pragma once

#include "jobs/check/finding.h"
#include "jobs/loaded_scene.h"
#include "jobs/reporter.h"

namespace parallax {

struct CheckOptions {
  SceneOptions scene;
  // The folder for a picture of each seam.
  std::optional<fs::path> report;
};

struct CheckedScene {
  fs::path scene;
  // If it cannot be rendered, they are all of the kind "error".
  std::vector<Finding> findings;
  bool usable = true;
};

// Looks for what is wrong with each scene, and with its shots, without drawing its frames.
std::vector<CheckedScene> check(const std::vector<fs::path>& scenes, const CheckOptions& options,
                                RunContext& context, Reporter& reporter);

}  // namespace parallax
