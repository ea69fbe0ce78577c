#include "base/maths.h"
#include "base/text.h"
#include "import/tiled/camera_path.h"
#include "import/tiled/tiles.h"

namespace parallax {
namespace tiled {
namespace {

// An object turns about its position, and a scene's layer about its centre. `pose` is from that position.
Pose placed(Pose pose, const Object& object) {
  const Vec2 turn = maths::direction(object.rotation / 360);
  pose.corner = object.position + rotate(pose.corner + pose.size / 2, turn) - pose.size / 2;
  pose.rotation += object.rotation;
  return pose;
}

Pose pose_of(const Object& object, const Tile& tile) {
  const Vec2 box{object.size.x > 0 ? object.size.x : tile.size.x,
                 object.size.y > 0 ? object.size.y : tile.size.y};
  return placed(tile.pose_in(box, (Vec2{0, 1} - tile.tileset->pivot) * box, object.gid), object);
}

// The keys of `inner` after those of `outer`, with the one that runs over many lines last.
Value merged(Value outer, Value inner) {
  const bool tiled = inner.contains("tilemap");
  const char* tall = tiled ? "tilemap" : "layers";
  for (const auto& [key, value] : inner.items()) {
    if (key != tall) outer[key] = std::move(value);
  }
  if (inner.contains(tall)) outer[tall] = std::move(inner[tall]);
  return outer;
}

// Tiled fades and tints each tile and object by itself, and not a layer or group as one picture.
struct DrawStyle {
  DrawStyle within(const Layer& layer) const {
    DrawStyle look{opacity * layer.opacity, tint, layer.blend == "normal" ? blend : layer.blend};
    for (int channel = 0; channel < 4; ++channel) look.tint[channel] *= layer.tint[channel] / 255;
    return look;
  }
  bool can_blend() const {
    return blend == "normal" || blend == "add" || blend == "multiply" || blend == "screen";
  }

  Value applied(Value layer) const {
    Value keys = Value::object();
    if (opacity * tint.a < 255) keys["opacity"] = number(opacity * tint.a / 255);
    if (Color{tint.r, tint.g, tint.b} != kWhite) {
      keys["gain"] = {number(tint.r / 255), number(tint.g / 255), number(tint.b / 255)};
    }
    if (blend != "normal" && can_blend()) keys["blend"] = blend;
    if (layer.contains("tilemap") || layer.contains("layers")) {
      return merged(std::move(keys), std::move(layer));
    }
    return merged(std::move(layer), std::move(keys));
  }

  double opacity = 1;
  Color tint = kWhite;
  std::string blend = "normal";
};

class Translator {
 public:
  Translator(const Map& map, Assets& assets, Draft& draft)
      : map_(map), assets_(assets), draft_(draft), tiles_(assets, draft, totals_) {}

  const Tiles& tiles() const { return tiles_; }

  std::vector<Value> layers_for(const std::vector<Layer>& layers, const DrawStyle& outer) {
    std::vector<Value> made;
    for (const Layer& layer : layers) {
      if (!layer.visible) {
        omit(layer, "it is hidden");
        continue;
      }
      const DrawStyle look = outer.within(layer);
      if (!DrawStyle{.blend = layer.blend}.can_blend()) {
        omit(layer, fmt::format("its blend mode, {}; it is drawn as normal", layer.blend));
      }
      std::vector<Value> parts = parts_of(layer, look);
      if (!parts.empty()) made.push_back(assembled(layer, std::move(parts)));
    }
    return made;
  }

 private:
  void omit(const Layer& layer, const std::string& what) {
    draft_.report.omissions.push_back(fmt::format("layer \"{:.100}\": {}", layer.name, what));
  }

  void omit_missing(const Layer& layer, int64_t count) {
    if (count > 0) omit(layer, count_of(count, "tile") + " that no tileset has an image file for");
  }

  std::vector<Value> parts_of(const Layer& layer, const DrawStyle& look) {
    if (layer.kind == Layer::Kind::kGroup) return layers_for(layer.layers, look);
    if (layer.kind == Layer::Kind::kObjects) return objects_of(layer, look);
    int64_t missing = 0;
    std::vector<Value> parts = layers_for_cells(layer, map_, tiles_, totals_, missing);
    omit_missing(layer, missing);
    if (layer.image && !layer.image->path.empty()) {
      tiles_.load(*layer.image);
      Value& image = parts.emplace_back(tiles_.image_keys(*layer.image));
      if (layer.repeat[0] || layer.repeat[1]) image["repeat"] = axes_value(layer.repeat[0], layer.repeat[1]);
    } else if (layer.kind == Layer::Kind::kImage) {
      omit(layer, "it has no image file");
    }
    for (Value& part : parts) part = look.applied(std::move(part));
    return parts;
  }

  // A layer with one part needs no group.
  static Value assembled(const Layer& layer, std::vector<Value> parts) {
    Value keys = Value::object();
    if (!layer.name.empty()) keys["name"] = literal(layer.name);
    if (layer.factor != Vec2{1, 1}) keys["factor"] = pair_or_number(layer.factor, 6);
    if (layer.offset != Vec2{}) keys["position"] = pair(layer.offset);
    const auto clashes = [&](const char* key) { return keys.contains(key) && parts.front().contains(key); };
    if (parts.size() == 1 && !clashes("name") && !clashes("factor") && !clashes("position")) {
      return merged(std::move(keys), std::move(parts.front()));
    }
    keys["layers"] = std::move(parts);
    return keys;
  }

  std::vector<Value> objects_of(const Layer& layer, const DrawStyle& look) {
    std::vector<Value> parts;
    int64_t hidden = 0;
    int64_t markers = 0;
    int64_t missing = 0;
    for (const Object& object : layer.objects) {
      DrawStyle own = look;
      own.opacity *= object.opacity;
      Value part;
      if (!object.visible) {
        ++hidden;
      } else if (object.label) {
        own.tint = kWhite;
        part = text_of(object, layer);
      } else if (object.gid.number() == 0) {
        ++markers;
      } else if (const Tile* tile = tiles_.find(*object.tilesets, object.gid)) {
        part = tiles_.layer_for(*tile, pose_of(object, *tile), layer.location);
      } else {
        ++missing;
      }
      if (part.is_null()) continue;
      if (!object.name.empty()) part = merged({{"name", literal(object.name)}}, std::move(part));
      parts.push_back(own.applied(std::move(part)));
    }
    if (hidden > 0) omit(layer, count_of(hidden, "hidden object"));
    if (markers > 0) omit(layer, count_of(markers, "shape") + ", which only the editor draws");
    omit_missing(layer, missing);
    return parts;
  }

  // Our font may be wider than the map's, and wrap a line too many for the object's height. Gives the text's
  // size.
  Vec2 fit_text(Text& text, double height) const {
    const auto measure = [&] { return make_painter(text, {assets_, {}})({}).box.size(); };
    const double full = text.size;
    for (int percent = 100; text.wrap_width && percent >= 80; percent -= 5) {
      text.size = full * percent / 100;
      if (const Vec2 size = measure(); size.y < height + text.size / 2) return size;
    }
    text.size = full;
    return measure();
  }

  // Null if the built-in font cannot draw it.
  Value text_of(const Object& object, const Layer& layer) {
    const Label& label = *object.label;
    if (trim(label.text).empty()) return {};
    totals_.layers.add(1, layer.location);
    totals_.text.add(std::min<int64_t>(std::ssize(label.text), limits::kTextBytes), layer.location);
    const std::string input = fmt::format("the text at ({:g}, {:g})", object.position.x, object.position.y);
    Text text{.pieces = {label.text},
              .location = layer.location,
              .weight = label.bold ? 700.0 : 400.0,
              .size = label.size};
    if (label.wrap && object.size.x > 0) text.wrap_width = object.size.x;
    Vec2 size;
    try {
      if (label.text.size() > limits::kTextBytes) fail("the limit is {} bytes", limits::kTextBytes);
      size = fit_text(text, object.size.y);
    } catch (const Error& error) {
      omit(layer, input + ": " + error.what());
      return {};
    }
    if (!label.styles.empty()) {
      omit(layer, fmt::format("the style of {} ({:.200}); it is drawn in the built-in font", input,
                              join(label.styles, ", ")));
    }
    Value keys = {
        {"content", literal(label.text)}, {"size", number(text.size)}, {"color", hex_color(label.color)}};
    if (label.bold) keys["bold"] = true;
    if (label.align.x > 0) keys["align"] = label.align.x < 1 ? "center" : "right";
    if (text.wrap_width) keys["width"] = number(*text.wrap_width);
    Value part = {{"text", std::move(keys)}, {"space", "world"}};
    add_pose(placed({(object.size - size) * label.align, size}, object), size, part);
    return part;
  }

  const Map& map_;
  Assets& assets_;
  Draft& draft_;
  Totals totals_;
  Tiles tiles_;
};

Value camera_for(const CameraPath& path, Vec2 origin) {
  const size_t steps = path.waypoints.size() - 1;
  Value keys = Value::array();
  for (const Vec2 waypoint : path.waypoints) {
    const double time = path.seconds * static_cast<double>(keys.size()) / static_cast<double>(steps);
    Value key = {{"t", number(time)}, {"value", pair(waypoint - origin)}};
    if (steps > 1 && time > 0) key["ease"] = "smooth";
    keys.push_back(std::move(key));
  }
  return {{"zoom", number(path.zoom)}, {"position", std::move(keys)}};
}

}  // namespace
}  // namespace tiled

// Tiled shifts a layer by (1 − factor) × (centre of the view − parallax origin). With the origin put in the
// middle of the frame, that is our formula, and the camera's position is the distance from it to the view.
void draft_from_tiled(const fs::path& file, Size frame, Assets& assets, Draft& draft) {
  const tiled::Map map = tiled::read_map(file);
  draft.sources.insert(map.files.begin(), map.files.end());
  tiled::Translator translator(map, assets, draft);
  std::vector<Value> layers = translator.layers_for(map.layers, {});
  if (layers.empty()) {
    draft.report.omissions.insert(draft.report.omissions.begin(),
                                  file.string() + ": the map has nothing to draw");
    throw Error(join(draft.report.omissions, "\n"));
  }
  const bool pixel_art = translator.tiles().are_pixel_art();
  const tiled::CameraPath path = tiled::plan_camera_path(map, frame, kDraftFps, pixel_art);
  Value level = {{"name", "map"}, {"position", pair(frame.vec() / 2 - map.parallax_origin)}};
  // Unlike "pixel", this opens no hairline between art that meets inside clear margins.
  if (pixel_art) level["filter"] = "nearest";
  level["layers"] = std::move(layers);

  draft.begin(frame, path.seconds);
  if (map.background) draft.scene["background"] = hex_color(*map.background);
  draft.scene["camera"] = tiled::camera_for(path, map.parallax_origin);
  draft.scene["layers"].push_back(std::move(level));
  const Vec2 view = frame.vec() / path.zoom;
  const Vec2 from = path.waypoints.front();
  const Vec2 to = path.waypoints.back();
  draft.report.decisions = {fmt::format("zoom {:g}{}: the view is {:.0f}x{:.0f} of the map's pixels",
                                        path.zoom, pixel_art ? ", as pixel art" : "", view.x, view.y),
                            fmt::format("its centre goes from ({:.0f}, {:.0f}) to ({:.0f}, {:.0f}) in {:g} s",
                                        from.x, from.y, to.x, to.y, path.seconds)};
}

}  // namespace parallax
