#pragma once

#include "jobs/variants.h"

namespace parallax {

struct PreviewOptions {
  // The render that is previewed.
  SceneOptions scene;
  VariantOptions variants;
  Selection selection;
  // At most this many of the selected frames, evenly spread.
  std::optional<int> count;
  // Of each picture.
  std::optional<int> height;
  std::optional<int> columns;
};

struct PreviewResult {
  // One for each picture.
  std::vector<int64_t> frames;
  // Of the first picture.
  Size size;
  std::vector<fs::path> inputs;
};

// Fails unless the name picks a kind of preview that the options suit.
void check_preview(const fs::path& output, const PreviewOptions& options);

// Writes a contact sheet (.png) or a page to scrub through (.html).
PreviewResult preview(const fs::path& scene, const fs::path& output, const PreviewOptions& options,
                      RunContext& context, Reporter& reporter);

}  // namespace parallax
