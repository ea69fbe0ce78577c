#pragma once

#include "base/limits.h"
#include "base/total.h"

namespace parallax::tiled {

// What the scene holds so far. Templates, animations and packed data all let a small map ask for a lot.
struct Totals {
  static constexpr const char* kMend = "split the map, or hide some of it in Tiled";

  Total layers{limits::kLayers, "layers",
               "each object needs one, and so does each tile that does not fit the map's cells, so hide some "
               "in Tiled"};
  Total cells{limits::kTiles, "cells in its tile maps", kMend};
  Total frames{limits::kMapAnimationFrames, "frames of animation", kMend};
  Total text{limits::kMapTextBytes, "bytes of text", kMend};
};

}  // namespace parallax::tiled
