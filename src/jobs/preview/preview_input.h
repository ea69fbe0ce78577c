#pragma once

#include "jobs/preview/preview.h"

namespace parallax {

// What a preview shows.
struct PreviewInput {
  std::string title;
  // The render's size, rate and length.
  std::string facts;
  // Made for the pictures' size.
  const PreparedScene& scene;
  const SceneFrames& source;
  // A render that is smaller than a picture could be is shown this many times its size, with crisp pixels.
  int enlargement = 1;
};

// The frames that the options select, thinned to --count; or `usual_count` of them, if none are selected.
std::vector<int64_t> pick_frames(const Scene& scene, const PreviewOptions& options, int usual_count);

// Writes a contact sheet with a line for each row, on which its shapes stand side by side.
PreviewResult preview_variants(const std::vector<Variant>& variants, const fs::path& output,
                               const PreviewOptions& options, RunContext& context, Reporter& reporter);

// The bytes of the page.
std::string scrubber_page(const PreviewInput& input, const PreviewOptions& options, RunContext& context);

}  // namespace parallax
