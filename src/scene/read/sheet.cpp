#include <numeric>

#include "base/limits.h"
#include "base/text.h"
#include "scene/read/packed_sheet.h"
#include "scene/read/readers.h"

namespace parallax {
namespace {

constexpr double kUsualFrameTime = 0.1;

// A tag may be given without its folder, and a frame's name picks that one frame.
std::vector<int> frames_of_tag(const Node& node, const PackedSheet& sheet) {
  const std::string name = node.text();
  if (const auto exact = sheet.tags.find(name); exact != sheet.tags.end()) return exact->second;
  std::vector<std::vector<int>> matches;
  for (const auto& [tag, frames] : sheet.tags) {
    if (tag.ends_with("/" + name)) matches.push_back(frames);
  }
  if (matches.size() == 1) return matches.front();
  for (size_t i = 0; i < sheet.frames.size(); ++i) {
    if (sheet.frames[i].name == name) return {static_cast<int>(i)};
  }
  if (sheet.lost_tags) {
    node.location().fail(
        "the sheet's tags do not match its frames, as some were not exported; export all frames, without "
        "\"Ignore Empty\", or give \"frames\" in place of \"tag\"");
  }
  node.location().fail("the sheet has no tag \"{}\"; {}", name, suggest(name, names_of(sheet.tags)));
}

void read_packed_frames(Fields& fields, const PackedSheet& sheet, Sprite& sprite) {
  std::vector<int> order(sheet.frames.size());
  std::iota(order.begin(), order.end(), 0);
  fields.optional("tag", [&](const Node& n) { order = frames_of_tag(n, sheet); });
  fields.optional("frames", [&](const Node& n) {
    std::vector<int> picked = read_frame_numbers(n);
    for (int& frame : picked) {
      if (static_cast<size_t>(frame) >= order.size()) {
        n.location().fail("there is no frame {}; the last is {}", frame, order.size() - 1);
      }
      frame = order[frame];
    }
    order = picked;
  });
  sprite.image.path = sheet.image;
  for (const int frame : order) {
    sprite.cells.push_back(sheet.frames[frame].cell);
    sprite.playback.durations.push_back(sheet.frames[frame].duration.value_or(kUsualFrameTime));
  }
}

void read_cells(const Node& node, Sprite& sprite) {
  node.each(1, limits::kSpriteFrames, [&](const Node& item) {
    item.rect({0, limits::kImageSide});
    const auto at = [&](size_t i) { return static_cast<int>(item[i].integer(0, limits::kImageSide)); };
    const Size size{at(2), at(3)};
    sprite.cells.push_back({.stored = Box::of(size).moved(at(0), at(1)), .size = size});
  });
}

}  // namespace

SheetGrid read_grid(Fields& fields, const char* cell_key) {
  const auto pixels = [](const Node& n, int least) {
    return static_cast<int>(n.integer(least, limits::kImageSide));
  };
  SheetGrid grid{{1, 1}};
  fields.required(cell_key, [&](const Node& n) {
    n.pair_or_number(kPositive);
    grid.cell = n.is<double>() ? Size{pixels(n, 1), pixels(n, 1)} : Size{pixels(n[0], 1), pixels(n[1], 1)};
  });
  fields.optional("margin", [&](const Node& n) { grid.margin = pixels(n, 0); });
  fields.optional("spacing", [&](const Node& n) { grid.spacing = pixels(n, 0); });
  return grid;
}

std::vector<int> read_frame_numbers(const Node& node) {
  std::vector<int> frames;
  if (node.is<std::string>()) {
    const std::string text = node.text();
    const auto ends = split(text, '-');
    const int64_t first = parse_integer(ends.front()).value_or(-1);
    const int64_t last = parse_integer(ends.back()).value_or(-1);
    if (ends.size() > 2 || first < 0 || last < first || last >= int64_t{limits::kSpriteFrames}) {
      node.expected("a list of frame numbers, or a range such as \"0-5\"");
    }
    node.state().sprite_frames.add(last - first + 1, node.location());
    frames.resize(static_cast<size_t>(last - first + 1));
    std::iota(frames.begin(), frames.end(), static_cast<int>(first));
    return frames;
  }
  frames.resize(node.size(1, limits::kSpriteFrames));
  for (size_t i = 0; i < frames.size(); ++i) frames[i] = static_cast<int>(node[i].integer(0, Tilemap::kCell));
  return frames;
}

std::optional<std::vector<double>> read_durations(Fields& fields, size_t frames) {
  std::optional<std::vector<double>> durations;
  fields.optional("fps", [&](const Node& n) {
    durations.emplace(std::max<size_t>(frames, 1), 1 / n.number({1e-3, 1e3}));
  });
  fields.optional("durations", [&](const Node& n) {
    if (durations) n.location().fail(R"(give "fps" or "durations", not both)");
    if (frames == 0) n.location().fail(R"("durations" needs "frames", to say which frame each is for)");
    durations.emplace(n.size(frames, frames));
    for (size_t i = 0; i < frames; ++i) (*durations)[i] = n[i].number(kSeconds.at_least(1e-3));
  });
  return durations;
}

Content read_image(const Node& node, ReadContext&) { return ImageFile{{{node.path(), node.location()}}}; }

Content read_sprite(const Node& node, ReadContext& context) {
  Sprite sprite;
  Fields::read(node, [&](Fields& fields) {
    std::optional<PackedSheet> packed;
    fields.required("sheet", [&](const Node& n) {
      sprite.image = {{n.path(), n.location()}};
      if (extension_of(n.path()) != ".json") return;
      packed.emplace();
      context.reading.sources.push_back(n.path());
      if (!fs::exists(n.path())) n.location().fail("there is no file {}", n.path().string());
      packed = PackedSheet::read(n.path(), node.state());
    });
    if (packed && packed->frames.empty()) {
      for (const char* key : {"tag", "frames", "fps", "durations"}) fields.ignore(key);
    } else {
      if (packed) {
        read_packed_frames(fields, *packed, sprite);
      } else if (fields.optional("cells", [&](const Node& n) { read_cells(n, sprite); })) {
        sprite.playback.durations.assign(sprite.cells.size(), kUsualFrameTime);
      } else {
        sprite.grid = read_grid(fields, "cell");
        fields.optional("frames", [&](const Node& n) { sprite.frames = read_frame_numbers(n); });
        sprite.playback.durations.assign(std::max<size_t>(sprite.frames.size(), 1), kUsualFrameTime);
      }
      const auto durations = read_durations(fields, sprite.grid ? sprite.frames.size() : sprite.cells.size());
      if (durations) sprite.playback.durations = *durations;
    }
    fields.number("start", sprite.playback.start, kSeconds.at_least(-limits::kSeconds));
    fields.boolean("once", sprite.playback.once);
  });
  return sprite;
}

}  // namespace parallax
