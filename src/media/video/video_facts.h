#pragma once

#include <optional>
#include <string>

#include "media/output/output.h"

namespace parallax {

// What must be known of a whole video, besides its picture, to put it in a file.
struct VideoFacts {
  FrameRate rate;
  int64_t frames = 0;
  // The place of the video in its scene, and so in the scene's sound.
  int64_t first_number = 0;
  int64_t scene_frames = 0;
  bool has_sound = false;
  const Platform* platform = nullptr;

  bool operator==(const VideoFacts&) const = default;
};

// The comment that a shard's file carries, so that it can be joined to the others.
struct PartTag {
  Shard shard;
  VideoFacts whole;

  std::string text() const;
  // Fails, naming the file, unless the text is a tag that this release can read.
  static PartTag parse(const std::string& text, const std::string& name);
};

}  // namespace parallax
