#pragma once

#include "scene/content.h"
#include "scene/read/node.h"

namespace parallax {

// The JSON that Aseprite and TexturePacker write beside a sprite sheet, in its hash or array form.
struct PackedSheet {
  struct Frame {
    std::string name;
    Sprite::Cell cell;
    std::optional<double> duration;
  };

  static PackedSheet read(const fs::path& path, ReadState& state);

  fs::path image;
  std::vector<Frame> frames;
  // Each animation's frames in playing order: Aseprite's tags, or else the frames that share a name
  // apart from a final number.
  std::map<std::string, std::vector<int>> tags;
  // Aseprite's tags were dropped, because they count frames that it did not export.
  bool lost_tags = false;
};

}  // namespace parallax
