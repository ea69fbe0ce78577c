#pragma once

#include "composite/compositor.h"
#include "render/layer_list.h"

namespace parallax {

// Some of a prepared scene's own layers at one time, over nothing: for commands that ask what a layer
// contributes.
class LayerProbe {
 public:
  LayerProbe(const PreparedScene& scene, double time, PageCache& cache, const LayerFilter& only);

  // Nothing is drawn outside.
  Box box() const { return box_; }
  // A few rows are best. They have no gaps between them, and last until the next call.
  View<const Pixel> draw(Box box);

 private:
  DrawList list_;
  Box box_;
  Compositor compositor_;
  ScratchImage pixels_;
};

}  // namespace parallax
