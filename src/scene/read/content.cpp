#include "base/text.h"
#include "scene/read/readers.h"

namespace parallax {
namespace {

Content read_group(const Node& node, ReadContext& context) { return LayerGroup{read_layers(node, context)}; }

struct ContentKind {
  const char* key;
  Content (*read)(const Node&, ReadContext&);
  bool screen_space = false;
  bool scatters = false;
};

constexpr ContentKind kContentKinds[] = {
    {.key = "image", .read = read_image, .scatters = true},
    {.key = "video", .read = read_video},
    {.key = "color", .read = read_color, .screen_space = true},
    {.key = "gradient", .read = read_gradient, .screen_space = true},
    {.key = "haze", .read = read_haze, .screen_space = true},
    {.key = "shapes", .read = read_shapes, .scatters = true},
    {.key = "ridge", .read = read_ridge},
    {.key = "scatter", .read = read_scatter},
    {.key = "sprite", .read = read_sprite, .scatters = true},
    {.key = "tilemap", .read = read_tilemap, .scatters = true},
    {.key = "text", .read = read_text, .screen_space = true, .scatters = true},
    {.key = "subtitles", .read = read_subtitles, .screen_space = true},
    {.key = "layers", .read = read_group},
};

bool suits(const ContentKind& kind, ContentUse use) { return kind.scatters || use == ContentUse::kLayer; }

std::string choices_for(ContentUse use) {
  std::vector<std::string> keys;
  for (const ContentKind& kind : kContentKinds) {
    if (suits(kind, use)) keys.emplace_back(kind.key);
  }
  return fmt::format("one of \"{}\"", join(keys, "\", \""));
}

void read_crop_key(Fields& fields, Content& content) {
  fields.optional("crop", [&](const Node& n) {
    const Rect crop = read_crop(n);
    if (auto* image = std::get_if<ImageFile>(&content)) image->crop = crop;
    if (auto* video = std::get_if<Video>(&content)) video->crop = crop;
  });
}

ArtFile* art_of(Content& content) {
  if (auto* image = std::get_if<ImageFile>(&content)) return &image->file;
  if (auto* video = std::get_if<Video>(&content)) return &video->file;
  if (auto* sprite = std::get_if<Sprite>(&content)) return &sprite->image;
  if (auto* map = std::get_if<Tilemap>(&content)) return &map->image;
  return nullptr;
}

void read_color_key(Fields& fields, Content& content) {
  fields.optional("color_key", [&](const Node& n) {
    const Color color = n.color();
    ArtFile* art = art_of(content);
    if (art == nullptr) return;
    if (extension_of(art->path) == ".svg") n.location().fail(R"("color_key" is for bitmaps; remove it)");
    art->color_key = color;
  });
}

}  // namespace

Rect read_crop(const Node& node) {
  const Rect crop = node.rect({0, limits::kImageSide});
  for (size_t i = 0; i < 4; ++i) node[i].integer(0, limits::kImageSide);
  return crop;
}

Content read_content(Fields& fields, ReadContext& context, ContentUse use) {
  const Node& node = fields.node();
  const char* holder = use == ContentUse::kLayer ? "layer" : "scatter item";
  Content content = Shapes();
  std::vector<std::string> found;
  for (const ContentKind& kind : kContentKinds) {
    if (!suits(kind, use)) {
      if (node.has(kind.key)) {
        node.location().fail("\"{}\" cannot be scattered; use {}", kind.key, choices_for(use));
      }
    } else if (fields.optional(kind.key, [&](const Node& n) {
                 content = kind.read(n.described_in("content.md"), context);
               })) {
      found.emplace_back(kind.key);
    }
  }
  if (found.empty()) fields.lacks(fmt::format("the {} has no content; add {}", holder, choices_for(use)));
  if (found.size() > 1) {
    node.problems().add(
        fmt::format("{0}: a {1} has one content key, but this has \"{2}\"; make a {1} for each",
                    node.location().text(), holder, join(found, "\" and \"")));
  }
  const bool whole_file = node.has("image") || node.has("video");
  if (whole_file) read_crop_key(fields, content);
  if (whole_file || node.has("sprite") || node.has("tilemap")) read_color_key(fields, content);
  return content;
}

bool has_screen_content(const Node& layer) {
  return std::ranges::any_of(
      kContentKinds, [&](const ContentKind& kind) { return kind.screen_space && layer.has(kind.key); });
}

}  // namespace parallax
