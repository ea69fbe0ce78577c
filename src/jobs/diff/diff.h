#pragma once

#include "jobs/diff/comparison.h"
#include "jobs/selection.h"

namespace parallax {

struct DiffOptions {
  SceneOptions scene;
  Selection selection;
  Tolerance tolerance;
  bool fail_fast = false;
  // Makes the expected side match, once any report is written.
  bool update = false;
  std::optional<fs::path> report;
  std::optional<fs::path> junit;
};

// Compares two animations frame by frame. Fails, and never passes, if there is nothing to compare.
Comparison diff(const fs::path& expected, const fs::path& actual, const DiffOptions& options,
                RunContext& context, Reporter& reporter);

}  // namespace parallax
