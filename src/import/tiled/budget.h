#pragma once

#include "base/limits.h"
#include "scene/read/json.h"

namespace parallax::tiled {

// What the scene may still take. Templates, animations and packed data all let a small map ask for a lot.
struct Budget {
  struct Allowance {
    void spend(int64_t count, const SourceLocation& location) {
      if ((spent += count) > most) {
        location.fail("the scene would have over {} {}, which is the limit; {}", most, what, mend);
      }
    }

    int64_t most = 0;
    const char* what = "";
    const char* mend = "split the map, or hide some of it in Tiled";
    int64_t spent = 0;
  };

  Allowance layers{limits::kLayers, "layers",
                   "each object needs one, and so does each tile that does not fit the map's cells, so hide "
                   "some in Tiled"};
  Allowance cells{limits::kTiles, "cells in its tile maps"};
  Allowance frames{limits::kMapAnimationFrames, "frames of animation"};
  Allowance text{limits::kMapTextBytes, "bytes of text"};
};

}  // namespace parallax::tiled
