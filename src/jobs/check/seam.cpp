// A repeating layer whose edges do not meet.
#include "base/text.h"
#include "jobs/check/rules.h"
#include "paint/texture.h"
#include "pixel/seams.h"

namespace parallax {
namespace {

// One tile, as the renderer paints it.
struct Tile {
  Image texels;
  std::array<TexelAxis, 2> axes;
};

// Whether a shape runs from one edge of the tile to the other, and has no walls that would make a step there
// look meant.
bool is_landscape(const Path& path, int axis, double tile) {
  const Rect bounds = path.bounds();
  const auto is_wall = [&](Vec2 a, Vec2 b) {
    return a[axis] == b[axis] && a != b && a[axis] > 0.5 && a[axis] < tile - 0.5;
  };
  return std::abs(bounds.low[axis]) < 0.5 && std::abs(bounds.high[axis] - tile) < 0.5 &&
         std::ranges::adjacent_find(path.points(), is_wall) == path.points().end();
}

// What could have a seam. Most generated content wraps round, and a small shape may well start on the edge.
std::vector<Part> parts_to_join(const Inspector& inspector, const PreparedLayer& layer, int axis) {
  const Content& content = layer.spec->content;
  const double tile = tile_size(*layer.spec, layer.box)[axis];
  if (const auto* shapes = std::get_if<Shapes>(&content)) {
    // A short tile with a step in it is a pattern, such as a saw's teeth.
    if (tile * layer.resting_scale[axis] < inspector.viewport().size()[axis] / 4) return {};
    return shapes_where(*shapes, [&](const Path& path) { return is_landscape(path, axis, tile); });
  }
  // A ridge's skyline always meets, but a gradient across it does not.
  if (const auto* ridge = std::get_if<Ridge>(&content)) {
    const bool varies = ridge->fill.radial || std::fmod(ridge->fill.angle, 180) != 0;
    return axis == 0 && varies ? layer.painter({}).parts : std::vector<Part>();
  }
  const bool is_art = std::holds_alternative<ImageFile>(content) ||
                      std::holds_alternative<Tilemap>(content) || std::holds_alternative<Sprite>(content);
  // Copies that are spaced apart do not join.
  return is_art && tile < layer.box.high[axis] + 0.5 ? layer.painter({}).parts : std::vector<Part>();
}

std::optional<Tile> paint_tile(const PreparedLayer& layer, const Part& part) {
  constexpr double kMostTexels = 4096;
  const Vec2 size = tile_size(*layer.spec, layer.box);
  const Vec2 wanted = part.picture->traits().raster ? Vec2{1, 1} : layer.resting_scale;
  const Vec2 scale{std::min(wanted.x, kMostTexels / size.x), std::min(wanted.y, kMostTexels / size.y)};
  const std::optional<Texture> texture = choose_texture(part, *layer.spec, layer.box, scale, scale);
  if (!texture) return {};
  // A ridge has no bottom.
  const auto side = [&](int axis) {
    const TexelAxis& texels = texture->axes[axis];
    const double to_box_end =
        std::ceil(layer.box.high[axis] * texels.density) - static_cast<double>(texels.first);
    const auto count = static_cast<double>(texels.count);
    return static_cast<int>(
        std::clamp(texels.repeats() ? count : std::min(count, to_box_end), 1.0, 2 * kMostTexels));
  };
  Tile tile{Image({side(0), side(1)}), texture->axes};
  const Box all = Box::of(tile.texels.size());
  const auto left = static_cast<int>(tile.axes[0].start);
  const auto top = static_cast<int>(tile.axes[1].start);
  Load load;
  for (int row = 0; top + row * Page::kLargest.height < all.y.end; ++row) {
    for (int column = 0; left + column * Page::kLargest.width < all.x.end; ++column) {
      load.add(texture->measure_page(column, row));
      const Page page = texture->paint_page(column, row);
      const Box held = Box::of(texture->page_size(column, row))
                           .moved(left + column * Page::kLargest.width, top + row * Page::kLargest.height);
      const Box box = intersect(held, all);
      for (int y = box.y.begin; y < box.y.end; ++y) {
        std::copy_n(page.row(y - held.y.begin) + (box.x.begin - held.x.begin), box.x.size(),
                    tile.texels.row(y) + box.x.begin);
      }
    }
  }
  return tile;
}

// The end of one copy against the start of the next, over a chequerboard, with the seam marked in the
// margins.
RgbaImage picture_of_join(const Image& tile, int axis, const std::vector<Span>& spans) {
  constexpr int kMargin = 10;
  constexpr int kReach = 240;
  constexpr Rgba kPaper{32, 32, 32, 255};
  constexpr Rgba kMark{255, 48, 48, 255};
  const int period = axis == 0 ? tile.width() : tile.height();
  const int lines = axis == 0 ? tile.height() : tile.width();
  const int zoom = std::clamp(720 / lines, 1, 8);
  const int reach = kReach / zoom * zoom;
  const Size size{2 * (reach + kMargin), lines * zoom + 2 * kMargin};
  const auto pixel_at = [&](int across, int along) {
    if (along < 0 || along >= lines * zoom) return across == -1 || across == 0 ? kMark : kPaper;
    const int line = along / zoom;
    if (across < -reach || across >= reach) {
      return std::ranges::any_of(spans, [&](Span span) { return line >= span.begin && line < span.end; })
                 ? kMark
                 : kPaper;
    }
    const int slot = (across + period * reach * zoom) / zoom % period;
    const Pixel p = axis == 0 ? tile.row(line)[slot] : tile.row(slot)[line];
    const int back = (((across + reach + 4) / 8 + along / 8) % 2 == 0 ? 204 : 230) * (255 - p.a) / 255;
    return Rgba{static_cast<uint8_t>(p.r + back), static_cast<uint8_t>(p.g + back),
                static_cast<uint8_t>(p.b + back), 255};
  };
  RgbaImage picture(axis == 0 ? size : Size{size.height, size.width});
  for (int v = 0; v < size.height; ++v) {
    for (int u = 0; u < size.width; ++u) {
      (axis == 0 ? picture.row(v)[u] : picture.row(u)[v]) = pixel_at(u - reach - kMargin, v - kMargin);
    }
  }
  return picture;
}

}  // namespace

std::optional<Finding> find_seam(const Inspector& inspector, const PreparedLayer& layer, int axis) {
  constexpr size_t kMostListed = 6;
  if (!layer.spec->repeat[axis] || layer.spec->mirror) return {};
  for (const Part& part : parts_to_join(inspector, layer, axis)) {
    const std::optional<Tile> tile = paint_tile(layer, part);
    const std::vector<Span> seams = tile ? find_seams(tile->texels.view(), axis) : std::vector<Span>();
    if (!tile || seams.empty()) continue;
    const TexelAxis& lines = tile->axes[1 - axis];
    const auto own = [&](int texel) {
      return static_cast<int>(std::lround(static_cast<double>(lines.first + texel) / lines.density));
    };
    std::vector<Span> spans;
    std::vector<std::string> listed;
    for (const Span seam : seams) {
      spans.push_back({own(seam.begin), std::max(own(seam.end), own(seam.begin) + 1)});
      if (listed.size() <= kMostListed) {
        listed.push_back(listed.size() == kMostListed
                             ? "..."
                             : fmt::format("{} to {}", spans.back().begin, spans.back().end - 1));
      }
    }
    Finding found = inspector.finding(
        "seam", layer,
        fmt::format(R"(has a seam: its {} edges do not meet in {} {}; add "mirror": true, or mend the art)",
                    axis == 0 ? "left and right" : "top and bottom", axis == 0 ? "rows" : "columns",
                    join(listed, ", ")));
    found.spans = std::move(spans);
    found.picture = std::make_shared<RgbaImage>(picture_of_join(tile->texels, axis, seams));
    return found;
  }
  return {};
}

}  // namespace parallax
