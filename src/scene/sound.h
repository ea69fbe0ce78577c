#pragma once

#include "scene/content.h"

namespace parallax {

// An entry of a scene's `audio`. docs/sound.md says what each key means.
struct Sound {
  struct Duck {
    // The names of sounds, shots or video layers of the same scene.
    struct Name {
      std::string text;
      SourceLocation location;
    };
    std::vector<Name> under;
    double decibels = -12;
  };

  std::string name;
  // One file, or a playlist.
  std::vector<FileName> files;
  double crossfade = 0;
  double at = 0;
  // In the first file.
  double start = 0;
  double duration = INFINITY;
  bool loop = false;
  // Its time counts from `at`.
  Animated<double> gain = 1;
  double fade_in = 0;
  double fade_out = 0;
  Duck duck;
};

}  // namespace parallax
