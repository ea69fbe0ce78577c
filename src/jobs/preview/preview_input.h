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

// Each gives a file's bytes.
std::string contact_sheet(const PreviewInput& input, const PreviewOptions& options, RunContext& context);
std::string scrubber_page(const PreviewInput& input, const PreviewOptions& options, RunContext& context);

}  // namespace parallax
