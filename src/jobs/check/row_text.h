#pragma once

#include "jobs/loaded_scene.h"

namespace parallax {

// For a scene with the values of a batch's row. Fails if one of these frames cuts off text that the scene's
// own defaults leave whole; what they cut too is taken to be its design.
void check_text_fits(const fs::path& scene, const LoadedScene& row, const FrameSource& frames,
                     RunContext& context);

}  // namespace parallax
