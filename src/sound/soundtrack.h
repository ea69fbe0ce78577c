#pragma once

#include "base/hash.h"
#include "scene/views.h"
#include "sound/track.h"

namespace parallax {

// All that is heard in a scene: its `audio`, its videos and its shots.
struct Soundtrack {
  // In the scene's time, and as long as its frames.
  Track mix;
  int64_t length = 0;
  std::optional<double> loudness;
  // The files that are played, and a digest of all else that shapes the mix.
  std::vector<fs::path> files;
  Digest settings;

  // The mix, brought to its loudness or just kept from clipping. `note` hears if that loudness is out of
  // reach.
  SoundSource source(std::function<void(const std::string&)> note) const;
};

// Decodes each sound file once, and throws one Error that has a located line for each that cannot be played.
Soundtrack soundtrack_of(const Scene& scene, const Views& views = {});

}  // namespace parallax
