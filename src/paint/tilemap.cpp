#include "paint/raster.h"
#include "paint/sheet.h"

namespace parallax {
namespace {

// The cell that each animated tile shows now.
using Substitutes = std::map<uint32_t, int>;

struct LoadedMap {
  Tilemap map;
  std::shared_ptr<const RgbaImage> sheet;
  GridCells cells;
  Digest key;

  Size pixels() const {
    return {map.size.width * map.grid.cell.width, map.size.height * map.grid.cell.height};
  }
};

// The whole map as one picture, so tiles are filtered together and no hairline opens between them.
class MapPicture final : public RasterPicture {
 public:
  MapPicture(const Digest& key, const std::shared_ptr<const LoadedMap>& loaded, Substitutes substitutes)
      : RasterPicture(key, loaded->pixels(), false, loaded->map.image.color_key),
        loaded_(loaded),
        substitutes_(std::move(substitutes)) {}

 private:
  void read_row(int y, Span x, Rgba* to) const override {
    const Tilemap& map = loaded_->map;
    const Size size = map.grid.cell;
    const uint32_t* tiles = map.tiles->data() + ptrdiff_t{y / size.height} * map.size.width;
    for (int column = x.begin / size.width; column * size.width < x.end; ++column) {
      const int left = column * size.width;
      const Span within = intersect(Span{0, size.width}, {x.begin - left, x.end - left});
      read_tile_row(tiles[column], y % size.height, within, to);
      to += within.size();
    }
  }

  void read_tile_row(uint32_t tile, int y, Span x, Rgba* to) const {
    if (tile == Tilemap::kEmpty) {
      std::fill_n(to, x.size(), Rgba{});
      return;
    }
    const auto substitute = substitutes_.find(tile & Tilemap::kCell);
    const View<const Rgba> cell = loaded_->sheet->view().part(loaded_->cells.box(
        substitute != substitutes_.end() ? substitute->second : static_cast<int>(tile & Tilemap::kCell)));
    if ((tile & Tilemap::kFlipY) != 0) y = cell.size.height - 1 - y;
    for (int i = x.begin; i < x.end; ++i) {
      const int across = (tile & Tilemap::kFlipX) != 0 ? cell.size.width - 1 - i : i;
      *to++ = (tile & Tilemap::kFlipDiagonal) != 0 ? cell.row(across)[y] : cell.row(y)[across];
    }
  }

  std::shared_ptr<const LoadedMap> loaded_;
  Substitutes substitutes_;
};

void check_tiles(const Tilemap& map, const GridCells& cells) {
  for (const uint32_t tile : *map.tiles) {
    if (tile == Tilemap::kEmpty) continue;
    cells.check(tile & Tilemap::kCell, map.image);
    if ((tile & Tilemap::kFlipDiagonal) != 0 && map.grid.cell.width != map.grid.cell.height) {
      map.image.location.fail("only square tiles can be flipped diagonally; remove the \"d\"");
    }
  }
  for (const auto& animation : map.animations) {
    for (const int frame : animation.second.frames) cells.check(frame, map.image);
  }
}

}  // namespace

Painter painter_for(const Tilemap& map, const PaintContext& context) {
  const auto art = load_sheet(map.image, context.assets);
  const GridCells cells(map.grid, art->bitmap->size());
  check_tiles(map, cells);
  const auto loaded = std::make_shared<const LoadedMap>(LoadedMap{
      map, art->bitmap, cells, key_of(art->key, map.grid, map.size, digest_of(bytes_of(*map.tiles)))});
  std::vector<Timeline> timelines;
  for (const auto& animation : map.animations) timelines.emplace_back(animation.second.playback);
  return [loaded, timelines](const Moment& moment) {
    Substitutes substitutes;
    Digest key = loaded->key;
    for (const auto& [tile, animation] : loaded->map.animations) {
      const int cell = animation.frames[timelines[substitutes.size()].frame_at(moment)];
      substitutes.emplace(tile, cell);
      key = key_of(key, tile, cell);
    }
    return Appearance{{{}, loaded->pixels().vec()},
                      {{std::make_shared<MapPicture>(key, loaded, std::move(substitutes))}}};
  };
}

}  // namespace parallax
