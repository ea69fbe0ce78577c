#pragma once

#include "import/draft.h"
#include "import/tiled/map.h"
#include "import/tiled/totals.h"

namespace parallax::tiled {

// Where a tile goes: the corner and size that it has before it turns about its centre.
struct Pose {
  Vec2 corner;
  Vec2 size;
  double rotation = 0;
  bool flip_x = false;
  bool flip_y = false;
};

// A tile with its pictures found.
struct Tile {
  struct Frame {
    Vec2 size() const { return part.size().vec(); }

    const ArtFile* image = nullptr;
    std::shared_ptr<const Art> art;
    Box part;
    double seconds = 0;
  };

  // How much a frame is stretched to fill a box, or to fit into it.
  Vec2 scale_in(Vec2 box, const Frame& frame) const;
  // In a box that stands on `foot`, its bottom left corner, also when the diagonal flip lays it on its side.
  Pose pose_in(Vec2 box, Vec2 foot, Gid gid) const;

  const Tileset* tileset = nullptr;
  // Of its own picture, which its animation need not show.
  Vec2 size;
  // One, unless it is animated.
  std::vector<Frame> frames;
};

// Turns tiles into layers of the scene.
class Tiles {
 public:
  Tiles(Assets& assets, Draft& draft, Totals& totals) : assets_(assets), draft_(draft), totals_(totals) {}

  // Null if the tilesets have no picture for it. Fails if its file cannot be read.
  const Tile* find(const Tilesets& tilesets, Gid gid);
  std::shared_ptr<const Art> load(const ArtFile& image);
  // Most of the art that has been loaded.
  bool are_pixel_art() const;

  // The keys that show the whole image.
  Value image_keys(const ArtFile& image) const;
  // A layer of its own for one tile, stretched to the pose or fitted into it.
  Value layer_for(const Tile& tile, const Pose& pose, const SourceLocation& location);

 private:
  std::optional<Tile::Frame> frame_of(const Tileset& tileset, uint32_t id);
  Value still_keys(const Tile::Frame& frame) const;
  Value sprite_keys(const Tile& tile) const;

  Assets& assets_;
  Draft& draft_;
  Totals& totals_;
  std::map<std::pair<const Tileset*, uint32_t>, std::optional<Tile>> found_;
  std::map<fs::path, std::shared_ptr<const Art>> loaded_;
};

// Adds "position", "scale", "rotation" and "flip" where they are needed, for content of this size.
void add_pose(const Pose& pose, Vec2 content, Value& layer);

// A tile layer's cells as tile maps, followed by the tiles that no tile map can hold. `missing` counts those
// that have no picture.
std::vector<Value> layers_for_cells(const Layer& layer, const Map& map, Tiles& tiles, Totals& totals,
                                    int64_t& missing);

}  // namespace parallax::tiled
