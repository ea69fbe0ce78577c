#pragma once

#include "media/audio/audio.h"
#include "scene/scene.h"

namespace parallax {

// A scene's sounds and those of its shots, in the scene's own time. Decodes each file once, and throws one
// Error that has a located line for each that cannot be played.
std::vector<AudioClip> soundtrack_of(const Scene& scene);

}  // namespace parallax
