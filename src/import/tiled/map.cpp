#include "base/limits.h"
#include "import/tiled/fields.h"
#include "import/tiled/file.h"

namespace parallax::tiled {
namespace {

class MapReader {
 public:
  Map read(const fs::path& path) && {
    with_file(path, "map", state_, [&](const Node& root) {
      Fields::read_some(root, [&](Fields& fields) { read_map_keys(fields); });
    });
    state_.problems.raise();
    return std::move(map_);
  }

 private:
  void with_file(const fs::path& path, const std::string& type, ReadState& state,
                 const Fields::Reader& read) {
    map_.files.push_back(path);
    const TiledFile file(path);
    const Node root(file.root, file.source, state);
    // Early versions of the JSON format have no "type".
    std::string found = type == "map" && !root.has("orientation") ? "" : type;
    Fields::read_some(
        root, [&](Fields& fields) { fields.optional("type", [&](const Node& n) { found = n.text(); }); });
    if (found != type) {
      fail("{}: this is not a Tiled {}{}", path.string(), type,
           found == "tileset" ? ", but a tileset; name a map that uses it" : "; name one that Tiled saved");
    }
    read(root);
  }

  void read_map_keys(Fields& fields) {
    fields.optional("orientation", [&](const Node& n) {
      if (n.text() != "orthogonal") {
        n.location().fail("the map is {}, and only orthogonal maps can be read", n.text());
      }
    });
    const auto side = [&](const char* key, int least, double most) {
      int value = least;
      fields.required(key, [&](const Node& n) {
        value = static_cast<int>(n.integer(least, static_cast<int64_t>(most)));
      });
      return value;
    };
    map_.cell = {side("tilewidth", 1, limits::kImageSide), side("tileheight", 1, limits::kImageSide)};
    bool infinite = false;
    fields.optional("infinite",
                    [&](const Node& n) { infinite = n.is<double>() ? n.integer(0, 1) != 0 : n.boolean(); });
    if (!infinite) {
      map_.size =
          Size{side("width", 1, limits::kContentSide), side("height", 1, limits::kContentSide)}.vec() *
          map_.cell.vec();
    }
    fields.number("parallaxoriginx", map_.parallax_origin.x, kContent);
    fields.number("parallaxoriginy", map_.parallax_origin.y, kContent);
    fields.optional("backgroundcolor", [&](const Node& n) { map_.background = read_color(n); });
    fields.optional("renderorder", [&](const Node& n) {
      const size_t order = n.choice_index({"right-down", "right-up", "left-down", "left-up"});
      map_.upwards = order % 2 == 1;
      leftwards_ = order >= 2;
    });
    Tilesets tilesets;
    fields.optional("tilesets", [&](const Node& list) {
      list.each(0, limits::kLayers, [&](const Node& n) { add_tileset(n, tilesets); });
    });
    map_.tilesets = std::make_shared<const Tilesets>(std::move(tilesets));
    map_.layers = read_layers(fields);
  }

  void add_tileset(const Node& node, Tilesets& tilesets) {
    Fields::read_some(node, [&](Fields& fields) {
      std::shared_ptr<const Tileset> tileset;
      if (!fields.optional("source", [&](const Node& n) { tileset = external_tileset(n); })) {
        tileset = std::make_shared<const Tileset>(read_tileset(node));
      }
      fields.required("firstgid", [&](const Node& n) { tilesets[read_gid(n).bits] = tileset; });
    });
  }

  // One name for a file, however it was reached, so that it is read once.
  static fs::path identity_of(const Node& name) {
    std::error_code error;
    const fs::path real = fs::canonical(name.path(), error);
    return error ? name.path() : real;
  }

  std::shared_ptr<const Tileset> external_tileset(const Node& name) {
    std::shared_ptr<const Tileset>& known = tilesets_[identity_of(name)];
    if (known) return known;
    Tileset tileset;
    try {
      ReadState state;
      with_file(name.path(), "tileset", state, [&](const Node& root) { tileset = read_tileset(root); });
      state.problems.raise();
    } catch (const Error& error) {
      tileset.failure = fmt::format("{}: {}", name.location().text(), error.what());
    }
    return known = std::make_shared<const Tileset>(std::move(tileset));
  }

  const Object& template_named(const Node& name) {
    const auto [entry, is_new] = templates_.try_emplace(identity_of(name));
    Object& object = entry->second;
    if (!is_new) return object;
    const auto read = [&](Fields& fields) {
      Tilesets tilesets;
      fields.optional("tileset", [&](const Node& n) { add_tileset(n, tilesets); });
      fields.required("object", [&](const Node& n) {
        Fields::read_some(
            n, [&](Fields& keys) { read_object(keys, std::make_shared<const Tilesets>(tilesets), object); });
      });
    };
    try {
      with_file(name.path(), "template", state_, [&](const Node& root) { Fields::read_some(root, read); });
    } catch (const Error& error) {
      name.location().fail("{}", error.what());
    }
    return object;
  }

  static void read_object(Fields& fields, const std::shared_ptr<const Tilesets>& tilesets, Object& object) {
    fields.optional("name", [&](const Node& n) { object.name = n.text(); });
    fields.number("x", object.position.x, kContent);
    fields.number("y", object.position.y, kContent);
    fields.number("width", object.size.x, kContent);
    fields.number("height", object.size.y, kContent);
    fields.number("rotation", object.rotation, kContent);
    fields.number("opacity", object.opacity, kFraction);
    fields.boolean("visible", object.visible);
    fields.optional("gid", [&](const Node& n) {
      object.gid = read_gid(n);
      object.tilesets = tilesets;
    });
    fields.optional("text",
                    [&](const Node& n) { object.label = std::make_shared<const Label>(read_label(n)); });
  }

  void read_objects(Fields& fields, Layer& layer) {
    fields.optional("objects", [&](const Node& list) {
      list.each(0, limits::kMapItems, [&](const Node& item) {
        Object object;
        Fields::read_some(item, [&](Fields& keys) {
          keys.optional("template", [&](const Node& n) {
            object = template_named(n);
            state_.values.add(object.name.size() / 16, n.location());
          });
          read_object(keys, map_.tilesets, object);
        });
        layer.objects.push_back(std::move(object));
      });
    });
    bool by_height = true;
    fields.optional("draworder", [&](const Node& n) {
      by_height = n.choice<bool>({{"topdown", true}, {"index", false}});
    });
    if (by_height) {
      std::ranges::stable_sort(layer.objects, {}, [](const Object& object) { return object.position.y; });
    }
  }

  void read_layer(Fields& fields, Layer& layer) {
    using Kind = Layer::Kind;
    constexpr Node::Range kFactor{-1000, 1000};
    fields.required("type", [&](const Node& n) {
      layer.kind = n.choice<Kind>({{"tilelayer", Kind::kTiles},
                                   {"objectgroup", Kind::kObjects},
                                   {"imagelayer", Kind::kImage},
                                   {"group", Kind::kGroup}});
    });
    fields.optional("name", [&](const Node& n) { layer.name = n.text(); });
    fields.boolean("visible", layer.visible);
    fields.number("opacity", layer.opacity, kFraction);
    layer.visible = layer.visible && layer.opacity > 0;
    if (!layer.visible) return;
    fields.optional("tintcolor", [&](const Node& n) { layer.tint = read_color(n); });
    fields.optional("mode", [&](const Node& n) { layer.blend = n.text(); });
    if (layer.kind == Kind::kImage) {
      // Its offset, before Tiled 0.15.
      fields.number("x", layer.offset.x, kContent);
      fields.number("y", layer.offset.y, kContent);
      fields.boolean("repeatx", layer.repeat[0]);
      fields.boolean("repeaty", layer.repeat[1]);
      layer.image = read_image(fields);
    }
    fields.number("offsetx", layer.offset.x, kContent);
    fields.number("offsety", layer.offset.y, kContent);
    fields.number("parallaxx", layer.factor.x, kFactor);
    fields.number("parallaxy", layer.factor.y, kFactor);
    if (layer.kind == Kind::kObjects) read_objects(fields, layer);
    if (layer.kind == Kind::kGroup) layer.layers = read_layers(fields);
    if (layer.kind != Kind::kTiles) return;
    layer.cells = read_cells(fields, cells_);
    std::ranges::stable_sort(layer.cells, {}, [&](const Cell& cell) {
      return std::pair(map_.upwards ? -cell.y : cell.y, leftwards_ ? -cell.x : cell.x);
    });
  }

  std::vector<Layer> read_layers(Fields& fields) {
    std::vector<Layer> layers;
    fields.optional("layers", [&](const Node& list) {
      list.each(0, limits::kLayers, [&](const Node& item) {
        Layer layer{.location = item.location()};
        Fields::read_some(item, [&](Fields& keys) { read_layer(keys, layer); });
        layers.push_back(std::move(layer));
      });
    });
    return layers;
  }

  Map map_;
  ReadState state_;
  bool leftwards_ = false;
  int64_t cells_ = 0;
  std::map<fs::path, std::shared_ptr<const Tileset>> tilesets_;
  std::map<fs::path, Object> templates_;
};

}  // namespace

Map read_map(const fs::path& path) { return MapReader().read(path); }

}  // namespace parallax::tiled
