#pragma once

#include "import/draft.h"
#include "import/pack/art_facts.h"
#include "import/pack/names.h"

namespace parallax {

struct PackLayer {
  // It has the shape of a frame and art that runs to the edges, unlike a strip or a single object.
  bool is_canvas() const { return art.size.x <= art.size.y * 2.4 && (art.sides > 0 || art.bottom > 0.3); }

  fs::path file;
  // Without what the pack's names all start with.
  std::string name;
  NameHints hints;
  ArtFacts art;
};

// A folder's pictures, sorted into those of one scene.
struct Pack {
  std::optional<PackLayer> sky;
  // Back to front.
  std::vector<PackLayer> layers;
};

Pack read_pack(const fs::path& folder, Assets& assets, int threads, InitReport& report);

// Sorts the layers back to front, and says by what.
std::string order_pack(Pack& pack);

}  // namespace parallax
