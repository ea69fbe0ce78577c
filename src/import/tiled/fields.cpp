#include "import/tiled/fields.h"

#include "base/limits.h"
#include "base/text.h"

namespace parallax::tiled {
namespace {

Fields::Reader whole(int& value, int least, int most) {
  return [&value, least, most](const Node& n) { value = static_cast<int>(n.integer(least, most)); };
}

void read_tile(Fields& fields, Tileset::Tile& tile) {
  tile.image = read_image(fields);
  if (const Box part = read_box(fields, limits::kImageSide); !part.empty()) tile.part = part;
  fields.optional("animation", [&](const Node& frames) {
    frames.each(0, limits::kKeys, [&](const Node& item) {
      Frame frame;
      Fields::read_some(item, [&](Fields& keys) {
        keys.required("tileid", [&](const Node& n) { frame.tile = read_gid(n).bits; });
        keys.required("duration", [&](const Node& n) {
          frame.seconds = static_cast<double>(n.integer(0, 1'000'000'000)) / 1000;
        });
      });
      tile.animation.push_back(frame);
    });
  });
}

void read_tiles(const Node& node, Tileset& tileset) {
  // Before Tiled 1.2, JSON had the tiles' numbers as keys.
  if (node.is<Json::Object>()) {
    return node.each_member([&](const std::string& key, const Node& item) {
      const std::optional<int64_t> id = parse_integer(key);
      if (!id) item.location().fail("\"{}\" is not a tile's number", key);
      Fields::read_some(
          item, [&](Fields& fields) { read_tile(fields, tileset.tiles[static_cast<uint32_t>(*id)]); });
    });
  }
  node.each(0, limits::kMapItems, [&](const Node& item) {
    Fields::read_some(item, [&](Fields& fields) {
      fields.required("id", [&](const Node& n) { read_tile(fields, tileset.tiles[read_gid(n).bits]); });
    });
  });
}

Vec2 read_pivot(const Node& node) {
  return node.choice<Vec2>({{"unspecified", {0, 1}},
                            {"topleft", {0, 0}},
                            {"top", {0.5, 0}},
                            {"topright", {1, 0}},
                            {"left", {0, 0.5}},
                            {"center", {0.5, 0.5}},
                            {"right", {1, 0.5}},
                            {"bottomleft", {0, 1}},
                            {"bottom", {0.5, 1}},
                            {"bottomright", {1, 1}}});
}

}  // namespace

Box read_box(Fields& fields, int most) {
  Size corner;
  Size size;
  fields.optional("x", whole(corner.width, -most, most));
  fields.optional("y", whole(corner.height, -most, most));
  fields.optional("width", whole(size.width, 0, most));
  fields.optional("height", whole(size.height, 0, most));
  return Box::of(size).moved(corner.width, corner.height);
}

Color read_color(const Node& node) {
  std::string digits = node.text();
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 8) std::rotate(digits.begin(), digits.begin() + 2, digits.end());
  const std::optional<Color> color = parse_color("#" + digits);
  if (!color) node.expected(R"(a colour, "#rrggbb" or "#aarrggbb")");
  return *color;
}

Gid read_gid(const Node& node) { return {static_cast<uint32_t>(node.integer(0, Gid::kLargest))}; }

std::optional<ArtFile> read_image(Fields& fields) {
  std::optional<ArtFile> image;
  fields.optional("image", [&](const Node& n) {
    const std::string name = n.text();
    image = ArtFile{{name.empty() || name.starts_with("data:") ? fs::path() : n.path(), n.location()}};
    fields.optional("transparentcolor", [&](const Node& key) { image->color_key = read_color(key); });
  });
  return image;
}

Tileset read_tileset(const Node& node) {
  Tileset tileset{.grid = {{1, 1}}};
  Fields::read_some(node, [&](Fields& fields) {
    tileset.sheet = read_image(fields);
    if (tileset.sheet) {
      fields.required("tilewidth", whole(tileset.grid.cell.width, 1, limits::kImageSide));
      fields.required("tileheight", whole(tileset.grid.cell.height, 1, limits::kImageSide));
      fields.optional("margin", whole(tileset.grid.margin, 0, limits::kImageSide));
      fields.optional("spacing", whole(tileset.grid.spacing, 0, limits::kImageSide));
    }
    fields.optional("tileoffset", [&](const Node& n) {
      Fields::read_some(
          n, [&](Fields& offset) { tileset.offset = read_box(offset, limits::kImageSide).rect().low; });
    });
    fields.optional("objectalignment", [&](const Node& n) { tileset.pivot = read_pivot(n); });
    fields.optional("tilerendersize", [&](const Node& n) {
      tileset.fits_cells = n.choice<bool>({{"tile", false}, {"grid", true}});
    });
    fields.optional("fillmode", [&](const Node& n) {
      tileset.keeps_aspect = n.choice<bool>({{"stretch", false}, {"preserve-aspect-fit", true}});
    });
    fields.optional("tiles", [&](const Node& n) { read_tiles(n, tileset); });
  });
  return tileset;
}

Label read_label(const Node& node) {
  Label label;
  Fields::read_some(node, [&](Fields& fields) {
    fields.optional("text", [&](const Node& n) { label.text = n.text(); });
    fields.number("pixelsize", label.size, {0, 1e4, true});
    fields.optional("color", [&](const Node& n) { label.color = read_color(n); });
    fields.boolean("bold", label.bold);
    fields.boolean("wrap", label.wrap);
    fields.optional("halign", [&](const Node& n) {
      label.align.x = n.choice<double>({{"left", 0}, {"center", 0.5}, {"right", 1}, {"justify", 0}});
      if (n.text() == "justify") label.styles.emplace_back("justified");
    });
    fields.optional("valign", [&](const Node& n) {
      label.align.y = n.choice<double>({{"top", 0}, {"center", 0.5}, {"bottom", 1}});
    });
    fields.optional("fontfamily", [&](const Node& n) {
      if (n.text() != "sans-serif") label.styles.push_back("in " + n.text());
    });
    for (const char* style : {"italic", "underline", "strikeout"}) {
      fields.optional(style, [&](const Node& n) {
        if (n.boolean()) label.styles.emplace_back(style);
      });
    }
  });
  return label;
}

}  // namespace parallax::tiled
