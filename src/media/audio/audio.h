#pragma once

#include <optional>
#include <vector>

#include "base/files.h"

namespace parallax {

// A stretch of a scene, with a linear fade inside each end.
struct AudioWindow {
  double from = 0;
  double to = 0;
  double fade_in = 0;
  double fade_out = 0;
};

// A sound in a scene. Times are in seconds, and only `at` may be negative.
struct AudioClip {
  // MP3, Ogg, WAV, FLAC or AAC.
  fs::path file;
  // When it begins in the scene, and from where in the file.
  double at = 0;
  double start = 0;
  // How long it is heard at most. It also ends with the scene, and with its file unless it loops.
  std::optional<double> duration;
  // At the file's end, go back to `start`.
  bool loop = false;
  double gain = 1;
  // Linear, from the clip's beginning and up to its end.
  double fade_in = 0;
  double fade_out = 0;
  // The shots that it belongs to: it is heard only where all of them show.
  std::vector<AudioWindow> windows;
};

// Decodes each file to its end, and fails if one is missing, damaged, cut off or shorter than its `start`.
void check_audio(const std::vector<AudioClip>& clips);

}  // namespace parallax
