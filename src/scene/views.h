#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "scene/scene.h"

namespace parallax {

// Ways of looking at a scene that help to find mistakes. Layers are picked by name.
struct Views {
  // If any are given, only these layers are drawn.
  std::vector<std::string> solo;
  std::vector<std::string> hide;
  // Every factor is 1.
  bool flat = false;
  bool tile_edges = false;

  bool solos(const Layer& layer) const { return std::ranges::count(solo, layer.name) > 0; }
  // Whether a layer shows, if its groups do. `in_solo` says that one of them is among `solo`.
  bool shows(const Layer& layer, bool in_solo) const {
    if (std::ranges::count(hide, layer.name) > 0) return false;
    const bool group = std::holds_alternative<LayerGroup>(layer.content);
    return solos(layer) || (layer.visible && (solo.empty() || in_solo || group));
  }
};

}  // namespace parallax
