#pragma once

#include <array>

#include "scene/content.h"

// A map as Tiled describes it, less what has no bearing on the picture.
namespace parallax::tiled {

struct Frame {
  uint32_t tile = 0;
  double seconds = 0;
};

struct Tileset {
  struct Tile {
    // In a collection of images: its own, and the part of it that it shows.
    std::optional<ArtFile> image;
    std::optional<Box> part;
    std::vector<Frame> animation;
  };

  // Why it could not be read, which matters only if one of its tiles is used.
  std::string failure;
  std::optional<ArtFile> sheet;
  SheetGrid grid;
  std::map<uint32_t, Tile> tiles;
  Vec2 offset;
  // The point of a tile object, in fractions, that is at its position.
  Vec2 pivot{0, 1};
  // In a tile layer, its tiles are scaled to the map's cells.
  bool fits_cells = false;
  bool keeps_aspect = false;
};

// By the global number of their first tile.
using Tilesets = std::map<uint32_t, std::shared_ptr<const Tileset>>;

// A tile's global number, with its flips in the high bits. 0 is no tile.
struct Gid {
  static constexpr int64_t kLargest = 0xffffffff;

  uint32_t bits = 0;

  uint32_t number() const { return bits & 0x0fffffff; }
  bool flip_x() const { return (bits & 0x80000000) != 0; }
  bool flip_y() const { return (bits & 0x40000000) != 0; }
  // Swaps x and y, before the other flips.
  bool flip_diagonal() const { return (bits & 0x20000000) != 0; }
};

struct Cell {
  int x = 0;
  int y = 0;
  Gid gid;
};

struct Label {
  std::string text;
  double size = 16;
  Color color;
  bool bold = false;
  bool wrap = false;
  Vec2 align;
  // The font and styles that it asks for and will not get.
  std::vector<std::string> styles;
};

struct Object {
  std::string name;
  Vec2 position;
  Vec2 size;
  double rotation = 0;
  double opacity = 1;
  bool visible = true;
  Gid gid;
  // Those of the map or of the template, whichever gave the gid.
  std::shared_ptr<const Tilesets> tilesets;
  std::shared_ptr<const Label> label;
};

struct Layer {
  enum class Kind { kTiles, kObjects, kImage, kGroup };

  Kind kind = Kind::kGroup;
  std::string name;
  SourceLocation location;
  // One that is not has no content here.
  bool visible = true;
  double opacity = 1;
  Color tint = kWhite;
  std::string blend = "normal";
  Vec2 offset;
  Vec2 factor{1, 1};
  std::array<bool, 2> repeat{};
  // Each in drawing order.
  std::vector<Cell> cells;
  std::vector<Object> objects;
  std::vector<Layer> layers;
  std::optional<ArtFile> image;
};

struct Map {
  Size cell;
  // In pixels. An infinite map has none.
  std::optional<Vec2> size;
  // The centre of the view at which every layer is in its own place.
  Vec2 parallax_origin;
  std::optional<Color> background;
  // Rows are drawn from the bottom one up.
  bool upwards = false;
  std::shared_ptr<const Tilesets> tilesets;
  std::vector<Layer> layers;
  // The map, its tilesets and its templates.
  std::vector<fs::path> files;
};

// Throws one Error that has a line for every mistake found.
Map read_map(const fs::path& path);

}  // namespace parallax::tiled
