#pragma once

#include <span>

#include "import/draft.h"
#include "import/pack/art_facts.h"
#include "import/pack/names.h"

namespace parallax {

struct PackLayer {
  bool is_strip() const { return art.size.x > art.size.y * 2.4; }
  // It has the shape of a frame and art that runs to the edges, unlike a strip or a single object.
  bool is_canvas() const { return !is_strip() && (art.sides > 0 || art.bottom > 0.3); }
  bool is_as_tall_as(double height) const { return art.size.y >= height * 0.97; }

  fs::path file;
  // Without what the pack's names all start with.
  std::string name;
  NameHints hints;
  ArtFacts art;
  // How many of its own rows go below the frame.
  double lowered = 0;
};

// A folder's pictures, sorted into those of one scene.
struct Pack {
  std::optional<PackLayer> sky;
  // In place of a sky: opaque strips that fill the frame, one below another, as the rows of a sea do.
  std::vector<PackLayer> rows;
  // Back to front.
  std::vector<PackLayer> layers;
};

Pack read_pack(const fs::path& folder, Assets& assets, int threads, InitReport& report);

// For each picture, why it is no layer of the scene that the others make; empty if it is one.
std::vector<std::string> find_strays(const std::vector<PackLayer>& pictures);

// Sorts layers back to front, and says by what.
std::string order_layers(std::span<PackLayer> layers, const PackLayer* sky);

// Ground that is solid from side to side is drawn deeper than it need be, so that it can be set at any
// height. This lowers each strip that would bury the layer behind it. The layers are in order, in a frame
// `height` of their pixels high.
void lower_strips(std::span<PackLayer> layers, double height);

}  // namespace parallax
