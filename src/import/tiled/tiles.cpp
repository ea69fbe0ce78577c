#include "import/tiled/tiles.h"

#include <numeric>

#include "import/pack/art_facts.h"
#include "paint/painters.h"
#include "paint/sheet.h"

namespace parallax::tiled {
namespace {

Box whole_of(const Art& art) {
  return Box::of({static_cast<int>(std::ceil(art.size.x)), static_cast<int>(std::ceil(art.size.y))});
}

// A sprite's frames come from one bitmap, and are not stretched to one size as Tiled's are.
bool fits_sprite(const Tile& tile) {
  const Tile::Frame& first = tile.frames.front();
  return first.art->bitmap && std::ranges::all_of(tile.frames, [&](const Tile::Frame& frame) {
           return frame.art == first.art && frame.part.size() == first.part.size();
         });
}

// Keys that show a frame from `start` to `end` of each cycle.
Value turn_keys(double start, double end, double cycle) {
  Value keys = Value::array({{{"t", 0}, {"value", start == 0 ? 1 : 0}}});
  const auto add = [&](double time, int value) {
    keys.push_back({{"t", number(time)}, {"value", value}, {"ease", "hold"}});
  };
  if (start > 0) add(start, 1);
  if (end < cycle) add(end, 0);
  add(cycle, start == 0 ? 1 : 0);
  keys.back()["repeat"] = true;
  return keys;
}

}  // namespace

Vec2 Tile::scale_in(Vec2 box, const Frame& frame) const {
  Vec2 scale = box / frame.size();
  if (tileset->keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
  return scale;
}

Pose Tile::pose_in(Vec2 box, Vec2 foot, Gid gid) const {
  foot = foot + tileset->offset * scale_in(box, frames.front());
  if (!gid.flip_diagonal()) return {foot - Vec2{0, box.y}, box, 0, gid.flip_x(), gid.flip_y()};
  return {foot + Vec2{box.y, -box.x} / 2 - box / 2, box, 90, gid.flip_y(), !gid.flip_x()};
}

std::shared_ptr<const Art> Tiles::load(const ArtFile& image) {
  std::shared_ptr<const Art>& art = loaded_[image.path];
  if (!art) art = load_named(image, [&](const fs::path& path) { return assets_.art(path); });
  return art;
}

bool Tiles::are_pixel_art() const {
  double balance = 0;
  for (const auto& [path, art] : loaded_) {
    balance += art->size.x * art->size.y * (is_pixel_art(*art) ? 1 : -1);
  }
  return balance > 0;
}

std::optional<Tile::Frame> Tiles::frame_of(const Tileset& tileset, uint32_t id) {
  const auto own = tileset.tiles.find(id);
  const bool collected = own != tileset.tiles.end() && own->second.image;
  const std::optional<ArtFile>& image = collected ? own->second.image : tileset.sheet;
  if (!image || image->path.empty()) return std::nullopt;
  Tile::Frame frame{&*image, load(*image)};
  const Box whole = whole_of(*frame.art);
  if (collected) {
    frame.part = intersect(own->second.part.value_or(whole), whole);
  } else if (const GridCells cells(tileset.grid, whole.size()); id < cells.count()) {
    frame.part = cells.box(static_cast<int>(id));
  }
  if (frame.part.empty()) return std::nullopt;
  return frame;
}

const Tile* Tiles::find(const Tilesets& tilesets, Gid gid) {
  const auto after = tilesets.upper_bound(gid.number());
  if (after == tilesets.begin()) return nullptr;
  const Tileset& tileset = *std::prev(after)->second;
  if (!tileset.failure.empty()) throw Error(tileset.failure);
  const uint32_t id = gid.number() - std::prev(after)->first;
  const auto [entry, is_new] = found_.try_emplace({&tileset, id});
  std::optional<Tile>& tile = entry->second;
  if (!is_new) return tile ? &*tile : nullptr;
  std::vector<Frame> steps;
  if (const auto own = tileset.tiles.find(id); own != tileset.tiles.end()) steps = own->second.animation;
  if (steps.empty()) steps.push_back({id});
  std::vector<Tile::Frame> frames;
  for (const Frame& step : steps) {
    const std::optional<Tile::Frame> frame = frame_of(tileset, step.tile);
    if (!frame) return nullptr;
    frames.push_back(*frame);
    // As in Tiled, a frame without a length stays for good.
    frames.back().seconds = step.seconds > 0 ? step.seconds : limits::kSeconds;
    if (step.seconds == 0) break;
  }
  const Vec2 size = frame_of(tileset, id).value_or(frames.front()).size();
  tile = {&tileset, size, std::move(frames)};
  return &*tile;
}

Value Tiles::image_keys(const ArtFile& image) const {
  Value keys = {{"image", draft_.path(image.path)}};
  if (image.color_key) keys["color_key"] = hex_color(*image.color_key);
  return keys;
}

Value Tiles::still_keys(const Tile::Frame& frame) const {
  Value keys = image_keys(*frame.image);
  if (frame.part != whole_of(*frame.art)) keys["crop"] = box_value(frame.part);
  return keys;
}

Value Tiles::sprite_keys(const Tile& tile) const {
  Value keys = image_keys(*tile.frames.front().image);
  Value sprite = {{"sheet", keys["image"]}};
  for (const Tile::Frame& frame : tile.frames) {
    sprite["cells"].push_back(box_value(frame.part));
    sprite["durations"].push_back(number(frame.seconds));
  }
  keys.erase("image");
  keys["sprite"] = std::move(sprite);
  return keys;
}

Value Tiles::layer_for(const Tile& tile, const Pose& pose, const SourceLocation& location) {
  const auto posed = [&](Value keys, const Tile::Frame& frame) {
    Pose own = pose;
    own.size = frame.size() * tile.scale_in(pose.size, frame);
    own.corner = pose.corner + (pose.size - own.size) / 2;
    add_pose(own, frame.size(), keys);
    return keys;
  };
  const Tile::Frame& first = tile.frames.front();
  totals_.layers.add(1, location);
  if (tile.frames.size() == 1) return posed(still_keys(first), first);
  totals_.frames.add(std::ssize(tile.frames), location);
  if (fits_sprite(tile)) return posed(sprite_keys(tile), first);
  totals_.layers.add(std::ssize(tile.frames), location);
  const auto after = [](double time, const Tile::Frame& frame) {
    return std::min(time + frame.seconds, limits::kSeconds);
  };
  const double cycle = std::accumulate(tile.frames.begin(), tile.frames.end(), 0.0, after);
  Value frames = Value::array();
  double time = 0;
  for (const Tile::Frame& frame : tile.frames) {
    if (time == cycle) break;
    const double start = std::exchange(time, after(time, frame));
    frames.push_back(posed(still_keys(frame), frame));
    frames.back()["opacity"] = turn_keys(start, time, cycle);
  }
  return {{"layers", std::move(frames)}};
}

void add_pose(const Pose& pose, Vec2 content, Value& layer) {
  if (pair(pose.corner) != pair({})) layer["position"] = pair(pose.corner);
  if (pose.size != content) layer["scale"] = pair_or_number(pose.size / content, 6);
  if (pose.rotation != 0) layer["rotation"] = number(pose.rotation);
  if (pose.flip_x || pose.flip_y) layer["flip"] = axes_value(pose.flip_x, pose.flip_y);
}

}  // namespace parallax::tiled
