#pragma once

#include "scene/read/json.h"

namespace parallax {

// One of Tiled's maps, tilesets or templates, in the shape of its JSON format whichever format it is in.
struct TiledFile {
  explicit TiledFile(const fs::path& path);

  std::shared_ptr<const SourceFile> source;
  Json root;
};

}  // namespace parallax
