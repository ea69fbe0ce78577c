#pragma once

#include "jobs/render.h"
#include "sound/soundtrack.h"

// A render that is written in parts, and joined.
namespace parallax {

// What each part carries: which render it is from, and how to read the scene again for the same sound.
std::string label_parts(const std::vector<fs::path>& inputs, const RenderOptions& options, FrameRate rate,
                        const Soundtrack& sound);

// Fails if a part is missing, repeated or from another render, or if the scene has another sound than theirs.
RenderResult join_render(const std::vector<fs::path>& parts, const fs::path& output,
                         const std::optional<fs::path>& scene_file, Reporter& reporter);

}  // namespace parallax
