#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pixel/image.h"

namespace parallax {

struct Finding {
  // "error", "seam", "gap", "loop", "invisible", "text", "overlap", "cut" or "hold".
  std::string kind;
  // Complete: it names the file, the place and the mend.
  std::string message;
  // The layer's name, or its nearest group's. Empty if there is none.
  std::string layer;
  // Worth a note, but no reason to fail.
  bool harmless = false;
  // When it first shows.
  std::optional<int64_t> frame;
  double time = 0;
  // For a seam: its rows or columns in the layer's own pixels, and a picture of the join.
  std::vector<Span> spans;
  std::shared_ptr<const RgbaImage> picture;
  std::string picture_file;
};

}  // namespace parallax
