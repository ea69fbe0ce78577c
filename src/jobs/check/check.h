#pragma once

#include "jobs/check/finding.h"
#include "jobs/variants.h"

namespace parallax {

struct CheckOptions {
  SceneOptions scene;
  VariantOptions variants;
  // The folder for a picture of each seam.
  std::optional<fs::path> report;
};

struct CheckedScene {
  Variant variant;
  // If it cannot be rendered, they are all of the kind "error".
  std::vector<Finding> findings;
  bool usable = true;
};

// Looks for what is wrong with each variant of each scene, and with its shots, without drawing its frames.
// What is wrong whatever the row is listed only once, for a variant without a row.
std::vector<CheckedScene> check(const std::vector<fs::path>& scenes, const CheckOptions& options,
                                RunContext& context, Reporter& reporter);

}  // namespace parallax
