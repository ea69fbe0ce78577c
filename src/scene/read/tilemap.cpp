#include "base/text.h"
#include "scene/read/readers.h"

namespace parallax {
namespace {

using Tiles = std::vector<uint32_t>;
using Legend = std::map<char, uint32_t>;

// "12", "12h" (flipped; also v and d), or "." for none.
uint32_t parse_tile(std::string_view word, const Node& where) {
  if (word == "." || word == "-1") return Tilemap::kEmpty;
  const size_t digits = word.find_last_not_of("hvd") + 1;
  const int64_t cell = parse_integer(word.substr(0, digits)).value_or(-1);
  if (cell < 0 || cell > Tilemap::kCell) {
    where.location().fail(
        R"("{}" is not a tile; write a cell number, with h, v or d to flip it, or "." for none)",
        word.substr(0, 40));
  }
  auto tile = static_cast<uint32_t>(cell);
  for (const char flip : word.substr(digits)) {
    tile |= flip == 'h' ? Tilemap::kFlipX : flip == 'v' ? Tilemap::kFlipY : Tilemap::kFlipDiagonal;
  }
  return tile;
}

uint32_t read_tile(const Node& node) {
  if (node.is<std::monostate>()) return Tilemap::kEmpty;
  if (node.is<std::string>()) return parse_tile(node.text(), node);
  return static_cast<uint32_t>(node.integer(-1, Tilemap::kCell));
}

// A list of tiles, a text of tiles with spaces or commas between them, or one legend character a tile.
Tiles read_line(const Node& node, const Legend& legend) {
  Tiles tiles;
  if (!node.is<std::string>()) {
    tiles.resize(node.size(0, limits::kTiles));
    for (size_t i = 0; i < tiles.size(); ++i) tiles[i] = read_tile(node[i]);
    return tiles;
  }
  std::string text = node.text();
  if (legend.empty()) {
    std::replace(text.begin(), text.end(), ',', ' ');
    for (const std::string_view word : split(text, ' ')) {
      if (!word.empty()) tiles.push_back(parse_tile(word, node));
    }
    return tiles;
  }
  for (const char c : text) {
    const auto found = legend.find(c);
    if (found == legend.end() && c != '.' && c != ' ') {
      node.location().fail("character {} of this line is not in the \"legend\"; add it there",
                           tiles.size() + 1);
    }
    tiles.push_back(found != legend.end() ? found->second : Tilemap::kEmpty);
  }
  return tiles;
}

struct TileRun {
  Tiles tiles;
  int64_t count = 1;
};

// Lays runs of rows, or of columns, into the map. Short lines end in empty tiles.
void read_tile_lines(const Node& node, const Legend& legend, bool columns, Tilemap& map, Reading& reading) {
  std::vector<TileRun> runs;
  int64_t lines = 0;
  int64_t longest = 1;
  const auto too_many = [&] {
    return lines > limits::kTiles || reading.tiles + lines * longest > limits::kTiles;
  };
  node.each(1, limits::kTiles, [&](const Node& item) {
    if (too_many()) return;
    TileRun run;
    if (item.is<Json::Object>()) {
      Fields::read(item, [&](Fields& fields) {
        fields.required("tiles", [&](const Node& n) { run.tiles = read_line(n, legend); });
        fields.optional("count", [&](const Node& n) { run.count = n.integer(1, limits::kTiles); });
      });
    } else {
      run.tiles = read_line(item, legend);
    }
    lines += run.count;
    longest = std::max(longest, static_cast<int64_t>(run.tiles.size()));
    runs.push_back(std::move(run));
  });
  if (too_many()) {
    node.location().fail("the scene's tile maps have too many tiles; the limit is {} in all", limits::kTiles);
  }
  reading.tiles += lines * longest;
  map.size = {static_cast<int>(columns ? lines : longest), static_cast<int>(columns ? longest : lines)};
  const Vec2 pixels = map.size.vec() * map.grid.cell.vec();
  if (std::max(pixels.x, pixels.y) > limits::kContentSide) {
    node.location().fail("the map is over {:g} pixels long, which is the limit", limits::kContentSide);
  }
  Tiles tiles(static_cast<size_t>(lines * longest), Tilemap::kEmpty);
  size_t line = 0;
  for (const TileRun& run : runs) {
    for (int64_t copy = 0; copy < run.count; ++copy, ++line) {
      for (size_t i = 0; i < run.tiles.size(); ++i) {
        tiles[columns ? i * lines + line : line * longest + i] = run.tiles[i];
      }
    }
  }
  map.tiles = std::make_shared<const Tiles>(std::move(tiles));
}

Tilemap::Animation read_animation(const Node& node) {
  Tilemap::Animation animation;
  Fields::read(node, [&](Fields& fields) {
    fields.required("frames", [&](const Node& n) { animation.frames = read_frame_numbers(n); });
    const size_t count = animation.frames.size();
    animation.playback.durations = read_durations(fields, count).value_or(std::vector(count, 0.1));
  });
  return animation;
}

}  // namespace

Content read_tilemap(const Node& node, ReadContext& context) {
  Tilemap map;
  Fields::read(node, [&](Fields& fields) {
    fields.required("sheet", [&](const Node& n) { map.image = {{n.path(), n.location()}}; });
    map.grid = read_grid(fields, "tile");
    Legend legend;
    fields.optional("legend", [&](const Node& members) {
      members.each_member([&](const std::string& key, const Node& n) {
        if (key.size() != 1) n.location().fail("a legend's key must be one ASCII character, not \"{}\"", key);
        legend[key[0]] = read_tile(n);
      });
    });
    const bool by_columns = fields.optional(
        "columns", [&](const Node& n) { read_tile_lines(n, legend, true, map, context.reading); });
    if (!by_columns) {
      fields.required("rows",
                      [&](const Node& n) { read_tile_lines(n, legend, false, map, context.reading); });
    }
    fields.optional("animations", [&](const Node& members) {
      members.each_member([&](const std::string& key, const Node& n) {
        map.animations[parse_tile(key, n) & Tilemap::kCell] = read_animation(n);
      });
    });
  });
  return map;
}

}  // namespace parallax
