#include "base/limits.h"
#include "import/tiled/tiles.h"
#include "paint/sheet.h"

namespace parallax::tiled {
namespace {

// The cells that one tile map can show: those of one image, cut by one grid.
struct Sheet {
  const Tile::Frame* first = nullptr;
  SheetGrid grid;
  Box bounds;
  // Each with its number in the sheet for a gid.
  std::vector<Cell> cells;
  // For each number in use, the animation that starts with it, if any.
  std::map<int, const Tile*> uses;
};

// For a part of a collected image, the grid that is most likely to have it as a cell.
SheetGrid grid_of(const Tile& tile) {
  const Box part = tile.frames.front().part;
  if (tile.tileset->sheet) return tile.tileset->grid;
  return {part.size(), std::min(part.x.begin % part.x.size(), part.y.begin % part.y.size())};
}

std::optional<int> cell_number(const Tile::Frame& frame, const SheetGrid& grid) {
  if (!frame.art->bitmap) return std::nullopt;
  return GridCells(grid, frame.art->bitmap->size()).cell_at(frame.part);
}

Rect bounds_of(const Pose& pose) {
  const Vec2 centre = pose.corner + pose.size / 2;
  return Rect{centre, centre}.grown((pose.rotation == 0 ? pose.size : Vec2{pose.size.y, pose.size.x}) / 2);
}

// Runs of equal rows are written once.
Value rows_of(Sheet& sheet) {
  std::ranges::stable_sort(sheet.cells, {}, [](const Cell& cell) { return std::pair(cell.y, cell.x); });
  Value rows = Value::array();
  std::string last;
  int64_t copies = 0;
  const auto add = [&](std::string row, int64_t count) {
    if (count == 0) return;
    if (copies > 0 && row == last) {
      rows.back() = {{"count", copies += count}, {"tiles", row}};
    } else {
      rows.push_back(count > 1 ? Value{{"count", count}, {"tiles", row}} : Value(row));
      last = std::move(row);
      copies = count;
    }
  };
  int y = sheet.bounds.y.begin;
  for (auto cell = sheet.cells.begin(); cell != sheet.cells.end(); ++y) {
    add(".", cell->y - y);
    y = cell->y;
    std::string row;
    for (int x = sheet.bounds.x.begin; cell != sheet.cells.end() && cell->y == y; ++cell) {
      if (cell->x < x) continue;  // Chunks that overlap.
      for (; x < cell->x; ++x) row += ". ";
      const Gid gid = cell->gid;
      row += fmt::format("{}{}{}{} ", gid.number(), gid.flip_diagonal() ? "d" : "", gid.flip_x() ? "h" : "",
                         gid.flip_y() ? "v" : "");
      ++x;
    }
    row.pop_back();
    add(std::move(row), 1);
  }
  return rows;
}

class CellSorter {
 public:
  CellSorter(const Layer& layer, const Map& map, Tiles& tiles, Totals& totals)
      : layer_(layer), map_(map), cell_size_(map.cell.vec()), tiles_(tiles), totals_(totals) {}

  void add(const Cell& cell, const Tile& tile) {
    const Pose pose = tile.pose_in(tile.tileset->fits_cells ? cell_size_ : tile.size,
                                   Size{cell.x, cell.y + 1}.vec() * cell_size_, cell.gid);
    const Rect bounds = bounds_of(pose);
    if (std::exchange(row_, cell.y) != cell.y) forget_passed(cell.y);
    const bool fills_cell = bounds.size() == cell_size_ && pose.size == cell_size_;
    const Vec2 offset = bounds.low - Size{cell.x, cell.y}.vec() * cell_size_;
    if (fills_cell && offset == offset_.value_or(offset) && !covers_loose(bounds) &&
        add_to_sheet(cell, tile)) {
      offset_ = offset;
      return;
    }
    loose_.push_back(tiles_.layer_for(tile, pose, layer_.location));
    if (!fills_cell || offset != offset_) overhanging_.push_back(bounds);
  }

  std::vector<Value> layers() && {
    std::vector<Value> layers;
    layers.reserve(sheets_.size() + loose_.size());
    for (Sheet& sheet : sheets_) layers.push_back(layer_of(sheet));
    std::ranges::move(loose_, std::back_inserter(layers));
    return layers;
  }

 private:
  // Tile maps are drawn first, so a tile that Tiled draws over a loose one must be loose too.
  bool covers_loose(const Rect& bounds) {
    if ((comparisons_ += std::ssize(overhanging_)) > limits::kMapOverhangTests) {
      layer_.location.fail("too many of this layer's tiles overhang their cells; split the layer");
    }
    return std::ranges::any_of(overhanging_, [&](const Rect& other) { return other.overlaps(bounds); });
  }

  void forget_passed(int row) {
    if (!offset_) return;
    const double top = row * cell_size_.y + offset_->y;
    std::erase_if(overhanging_, [&](const Rect& rect) {
      return map_.upwards ? rect.low.y >= top + cell_size_.y : rect.high.y <= top;
    });
  }

  bool add_to_sheet(const Cell& cell, const Tile& tile) {
    const Vec2 size = tile.frames.front().size();
    if (cell.gid.flip_diagonal() && size.x != size.y) return false;
    const auto [entry, is_new] = homes_.try_emplace(&tile);
    if (is_new) entry->second = find_home(tile);
    if (!entry->second) return false;
    const auto [index, number] = *entry->second;
    Sheet& sheet = sheets_[index];
    sheet.bounds = hull(sheet.bounds, Box::of({1, 1}).moved(cell.x, cell.y));
    sheet.cells.push_back({cell.x, cell.y, {cell.gid.bits - cell.gid.number() + number}});
    return true;
  }

  // The sheet that can show a tile, and its number there.
  std::optional<std::pair<size_t, int>> find_home(const Tile& tile) {
    const Tile::Frame& first = tile.frames.front();
    const SheetGrid grid = grid_of(tile);
    const auto in_grid = [&](const Tile::Frame& frame) {
      return frame.art == first.art && cell_number(frame, grid);
    };
    if (!std::ranges::all_of(tile.frames, in_grid) ||
        tile.scale_in(cell_size_, first) != cell_size_ / first.size()) {
      return std::nullopt;
    }
    // A tile map animates a cell wherever it stands, so a still use of the same cell needs another map.
    const int number = *cell_number(first, grid);
    const Tile* animation = tile.frames.size() > 1 ? &tile : nullptr;
    auto sheet = std::ranges::find_if(sheets_, [&](const Sheet& other) {
      const auto use = other.uses.find(number);
      return other.first->art == first.art && other.first->image->color_key == first.image->color_key &&
             other.grid.cell == grid.cell && other.grid.margin == grid.margin &&
             other.grid.spacing == grid.spacing && (use == other.uses.end() || use->second == animation);
    });
    if (sheet == sheets_.end()) sheet = sheets_.insert(sheet, {&first, grid});
    sheet->uses[number] = animation;
    return std::pair<size_t, int>(sheet - sheets_.begin(), number);
  }

  Value layer_of(Sheet& sheet) {
    totals_.layers.add(1, layer_.location);
    totals_.cells.add(int64_t{sheet.bounds.x.size()} * sheet.bounds.y.size(), layer_.location);
    Value layer = tiles_.image_keys(*sheet.first->image);
    Value tilemap = {{"sheet", layer["image"]}, {"tile", pair_or_number(sheet.grid.cell.vec())}};
    if (sheet.grid.margin != 0) tilemap["margin"] = sheet.grid.margin;
    if (sheet.grid.spacing != 0) tilemap["spacing"] = sheet.grid.spacing;
    for (const auto& [cell, tile] : sheet.uses) {
      if (tile == nullptr) continue;
      totals_.frames.add(std::ssize(tile->frames), layer_.location);
      Value& animation = tilemap["animations"][std::to_string(cell)];
      for (const Tile::Frame& frame : tile->frames) {
        animation["frames"].push_back(*cell_number(frame, sheet.grid));
        animation["durations"].push_back(number(frame.seconds));
      }
    }
    tilemap["rows"] = rows_of(sheet);
    layer.erase("image");
    add_pose({sheet.bounds.rect().low * cell_size_ + *offset_, cell_size_}, sheet.grid.cell.vec(), layer);
    layer["tilemap"] = std::move(tilemap);
    return layer;
  }

  const Layer& layer_;
  const Map& map_;
  Vec2 cell_size_;
  Tiles& tiles_;
  Totals& totals_;
  std::vector<Sheet> sheets_;
  std::map<const Tile*, std::optional<std::pair<size_t, int>>> homes_;
  // Of the tile maps from the map's cells.
  std::optional<Vec2> offset_;
  std::vector<Value> loose_;
  // The loose tiles that may reach into a cell still to come.
  std::vector<Rect> overhanging_;
  int row_ = 0;
  int64_t comparisons_ = 0;
};

}  // namespace

std::vector<Value> layers_for_cells(const Layer& layer, const Map& map, Tiles& tiles, Totals& totals,
                                    int64_t& missing) {
  CellSorter sorter(layer, map, tiles, totals);
  for (const Cell& cell : layer.cells) {
    if (const Tile* tile = tiles.find(*map.tilesets, cell.gid)) {
      sorter.add(cell, *tile);
    } else {
      ++missing;
    }
  }
  return std::move(sorter).layers();
}

}  // namespace parallax::tiled
