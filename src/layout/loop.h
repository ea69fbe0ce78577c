#pragma once

#include "layout/layer_tree.h"

namespace parallax {

// Something that keeps a loop from closing.
struct LoopFault {
  // Null if it is the scene's own.
  const Layer* layer = nullptr;
  std::string message;
};

struct LoopReport {
  // A line for each layer that was changed.
  std::vector<std::string> notes;
  // What still does not end as it starts.
  std::vector<LoopFault> faults;
};

// Nudges each repeating layer to move by a whole number of periods in a lap. If the scene has a cross-fade, a
// layer that this would change too much, or cannot help, is faded into itself instead.
LoopReport close_loop(const Viewport& viewport, LayerTree& tree);

}  // namespace parallax
