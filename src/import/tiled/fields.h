#pragma once

#include "import/tiled/map.h"
#include "scene/read/fields.h"

// Readers for the parts of a map that need nothing but their own keys.
namespace parallax::tiled {

// Where the keys "x", "y", "width" and "height" say, each within ±most.
Box read_box(Fields& fields, int most);
// "#rrggbb" or "#aarrggbb", with or without the "#".
Color read_color(const Node& node);
Gid read_gid(const Node& node);
// With an empty path if the picture is not in a file.
std::optional<ArtFile> read_image(Fields& fields);
Tileset read_tileset(const Node& node);
Label read_label(const Node& node);

// A tile layer's tiles, from its data or its chunks. `total` counts the cells of all layers.
std::vector<Cell> read_cells(Fields& fields, int64_t& total);

}  // namespace parallax::tiled
