#include "scene/read/packed_sheet.h"

#include "base/limits.h"
#include "base/text.h"
#include "scene/read/fields.h"

namespace parallax {
namespace {

void read_integers(const Node& node, std::initializer_list<std::pair<const char*, int*>> values) {
  Fields::read_some(node, [&](Fields& fields) {
    for (const auto& entry : values) {
      fields.required(entry.first, [&](const Node& n) {
        *entry.second = static_cast<int>(n.integer(0, limits::kImageSide));
      });
    }
  });
}

PackedSheet::Frame read_frame(const std::string& name, const Node& node) {
  PackedSheet::Frame frame{name};
  Sprite::Cell& cell = frame.cell;
  int x = 0;
  int y = 0;
  Size size;
  Size trimmed;
  Fields::read_some(node, [&](Fields& fields) {
    fields.optional("filename", [&](const Node& n) { frame.name = n.text(); });
    fields.required("frame", [&](const Node& n) {
      read_integers(n, {{"x", &x}, {"y", &y}, {"w", &size.width}, {"h", &size.height}});
    });
    cell.size = trimmed = size;
    fields.boolean("rotated", cell.rotated);
    fields.optional("spriteSourceSize", [&](const Node& n) {
      read_integers(n, {{"x", &cell.left}, {"y", &cell.top}});
      if (n.has("w")) read_integers(n, {{"w", &trimmed.width}, {"h", &trimmed.height}});
    });
    fields.optional("sourceSize", [&](const Node& n) {
      read_integers(n, {{"w", &cell.size.width}, {"h", &cell.size.height}});
    });
    fields.optional("duration", [&](const Node& n) { frame.duration = n.number({1, 1e9}) / 1000; });
  });
  // Aseprite counts its inner padding as part of the frame.
  const int padding = (size.width - trimmed.width) / 2;
  if (padding > 0 && size == Size{trimmed.width + 2 * padding, trimmed.height + 2 * padding}) {
    x += padding;
    y += padding;
    size = trimmed;
  }
  // A rotated frame lies a quarter turn clockwise in the sheet, but its size is given upright.
  if (cell.rotated) std::swap(size.width, size.height);
  cell.stored = {{x, x + size.width}, {y, y + size.height}};
  return frame;
}

struct FrameName {
  std::string stem;
  int64_t number = 0;
};

// "hero/attack2-10.png" is frame 10 of "hero/attack2".
FrameName parse_name(std::string name) {
  const size_t last_mark = lower_case(name).find_last_not_of("abcdefghijklmnopqrstuvwxyz");
  if (last_mark != std::string::npos && name[last_mark] == '.') name.resize(last_mark);
  const size_t digits = name.find_last_not_of("0123456789") + 1;
  const int64_t number = parse_integer(name.substr(digits)).value_or(0);
  name.resize(digits);
  return {name.substr(0, name.find_last_not_of("-_ /.") + 1), number};
}

// The frames of each stem, by number.
std::map<std::string, std::vector<int>> runs_of(const std::vector<PackedSheet::Frame>& frames) {
  std::map<std::string, std::multimap<int64_t, int>> numbered;
  for (size_t i = 0; i < frames.size(); ++i) {
    const auto [stem, number] = parse_name(frames[i].name);
    numbered[stem].emplace(number, static_cast<int>(i));
  }
  std::map<std::string, std::vector<int>> runs;
  for (const auto& [stem, run] : numbered) {
    for (const auto& frame : run) runs[stem].push_back(frame.second);
  }
  return runs;
}

// An object's keys may have been sorted by some tool, so those of one run go by their numbers.
void restore_order(std::vector<PackedSheet::Frame>& frames) {
  const auto runs = runs_of(frames);
  if (runs.size() != 1) return;
  const std::vector<PackedSheet::Frame> written = frames;
  std::ranges::transform(runs.begin()->second, frames.begin(), [&](int i) { return written[i]; });
}

void read_frames(const Node& list, std::vector<PackedSheet::Frame>& frames) {
  bool has_polygons = false;
  const auto add = [&](const std::string& name, const Node& n) {
    frames.push_back(read_frame(name, n));
    has_polygons = has_polygons || n.has("triangles");
  };
  if (list.is<Json::Object>()) {
    list.each_member(add);
    restore_order(frames);
  } else {
    list.each(1, limits::kSpriteFrames, [&](const Node& n) { add("", n); });
  }
  // The rectangles around such frames overlap, so each would show bits of its neighbours.
  if (has_polygons) {
    list.location().fail(
        "this sheet has polygon packing; export it with the algorithm MaxRects and the trim mode Trim");
  }
  if (frames.empty() || frames.size() > limits::kSpriteFrames) {
    list.expected(fmt::format("from 1 to {} frames", limits::kSpriteFrames));
  }
}

struct Tag {
  std::string name;
  int64_t from = 0;
  int64_t to = 0;
  bool reverse = false;
  bool pingpong = false;
};

Tag read_tag(const Node& node) {
  constexpr int64_t kLast = limits::kSpriteFrames - 1;
  Tag tag;
  Fields::read_some(node, [&](Fields& fields) {
    fields.required("name", [&](const Node& n) { tag.name = n.text(); });
    fields.required("from", [&](const Node& n) { tag.from = n.integer(0, kLast); });
    // A tag whose frames were all empty, and left out, may end before it starts.
    fields.required("to", [&](const Node& n) { tag.to = n.integer(tag.from - 1, kLast); });
    fields.optional("direction", [&](const Node& n) {
      const size_t direction = n.choice_index({"forward", "reverse", "pingpong", "pingpong_reverse"});
      tag.reverse = direction % 2 == 1;
      tag.pingpong = direction >= 2;
    });
  });
  return tag;
}

std::vector<int> frames_of(const Tag& tag) {
  std::vector<int> order;
  for (int64_t i = tag.from; i <= tag.to; ++i) order.push_back(static_cast<int>(i));
  if (tag.reverse) std::ranges::reverse(order);
  for (int64_t i = tag.to - tag.from - 1; tag.pingpong && i > 0; --i) order.push_back(order[i]);
  return order;
}

// Most versions of Aseprite number a tag's frames as the drawing does, whichever of them were exported.
// Those that renumber them give tags that end with the sheet.
bool tags_match(const std::vector<Tag>& tags, const std::vector<PackedSheet::Frame>& frames) {
  const int64_t end = std::ranges::max_element(tags, {}, &Tag::to)->to + 1;
  if (end >= std::ssize(frames)) return end == std::ssize(frames);
  const FrameName first = parse_name(frames.front().name);
  const FrameName last = parse_name(frames.back().name);
  return first.stem != last.stem || last.number - first.number < std::ssize(frames);
}

void read_tags(const Node& list, PackedSheet& sheet) {
  std::vector<Tag> tags;
  list.each(0, limits::kSpriteFrames, [&](const Node& n) { tags.push_back(read_tag(n)); });
  std::erase_if(tags, [](const Tag& tag) { return tag.to < tag.from; });
  if (tags.empty() || sheet.frames.empty()) return;
  sheet.lost_tags = !tags_match(tags, sheet.frames);
  if (sheet.lost_tags) return;
  for (const Tag& tag : tags) {
    list.state().sprite_frames.add(tag.to - tag.from, list.location());
    sheet.tags.emplace(tag.name, frames_of(tag));
  }
}

// Older versions of Aseprite write the whole path that the image had on the artist's machine.
fs::path read_image_name(const Node& node, const fs::path& folder) {
  fs::path path = node.path();
  const std::string name = node.text();
  const bool absolute = name.starts_with('/') || name.find(':') == 1;
  std::error_code ignored;
  if (absolute && !fs::exists(path, ignored)) return folder / path.filename();
  return path;
}

}  // namespace

PackedSheet PackedSheet::read(const fs::path& path, ReadState& state) {
  const auto file = load_source(path);
  const Json json = parse_json(file);
  const Node root(json, file, state);
  if (root.has("textures") && !root.has("frames")) {
    root.location().fail("this is TexturePacker's Phaser format; export it as JSON (Hash) or JSON (Array)");
  }
  PackedSheet sheet;
  Fields::read_some(root, [&](Fields& fields) {
    fields.required("frames", [&](const Node& n) { read_frames(n, sheet.frames); });
    fields.required("meta", [&](const Node& node) {
      Fields::read_some(node, [&](Fields& meta) {
        meta.required("image", [&](const Node& n) { sheet.image = read_image_name(n, path.parent_path()); });
        meta.optional("frameTags", [&](const Node& n) { read_tags(n, sheet); });
      });
    });
  });
  if (sheet.tags.empty()) sheet.tags = runs_of(sheet.frames);
  return sheet;
}

}  // namespace parallax
