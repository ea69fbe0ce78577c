#include "base/limits.h"
#include "paint/raster.h"
#include "paint/sheet.h"
#include "paint/video.h"

namespace parallax {
namespace {

// A part of a bitmap. Nothing outside it is ever read, so an atlas cannot bleed.
class CellPicture final : public RasterPicture {
 public:
  CellPicture(const Art& art, const Sprite::Cell& cell, bool framed, const std::optional<Color>& color_key)
      : RasterPicture(key_of(art.key, cell.stored, cell.rotated, cell.left, cell.top, cell.size), cell.size,
                      framed, color_key),
        bitmap_(art.bitmap),
        cell_(cell) {}

 private:
  void read_row(int y, Span x, Rgba* to) const override {
    const Box& stored = cell_.stored;
    const Size upright = cell_.rotated ? Size{stored.y.size(), stored.x.size()} : stored.size();
    const Box held = intersect(Box::of(upright).moved(cell_.left, cell_.top), {x, {y, y + 1}});
    if (held.size() != Size{x.size(), 1}) std::fill_n(to, x.size(), Rgba{});
    if (held.empty()) return;
    to += held.x.begin - x.begin;
    const Box from = held.moved(-cell_.left, -cell_.top);
    if (!cell_.rotated) {
      std::copy_n(bitmap_->row(stored.y.begin + from.y.begin) + stored.x.begin + from.x.begin, from.x.size(),
                  to);
      return;
    }
    for (int i = from.x.begin; i < from.x.end; ++i) {
      *to++ = bitmap_->row(stored.y.begin + i)[stored.x.end - 1 - from.y.begin];
    }
  }

  std::shared_ptr<const RgbaImage> bitmap_;
  Sprite::Cell cell_;
};

class DrawingPicture final : public Picture {
 public:
  DrawingPicture(std::shared_ptr<const Art> art, const Rect& crop, int64_t file_bytes)
      : Picture({.key = key_of(art->key, crop.low.x, crop.low.y, crop.high.x, crop.high.y),
                 .bounds = {{}, crop.size()},
                 .framed = true}),
        art_(std::move(art)),
        corner_(crop.low),
        points_(kLeastPoints + file_bytes / kBytesPerPoint) {}

  void paint(const Canvas& canvas) const override {
    const Box box = canvas.texels_under(traits().bounds);
    if (box.empty()) return;
    Image drawn(box.size());
    art_->draw(drawn.view(), canvas.scale, canvas.offset - corner_ * canvas.scale - box.rect().low);
    if (canvas.tint != kWhite) recolor(drawn.view(), ColorMap::multiplying(canvas.tint.premultiplied()));
    blend(drawn.view(), canvas.texels.part(box), Blend::kNormal);
  }

  void measure(const Canvas& canvas, Load& load) const override {
    Picture::measure(canvas, load);
    if (!canvas.texels_under(traits().bounds).empty()) load.add_points(points_);
  }

 private:
  // Its points are guessed from the size of its file. Even an empty drawing takes a while to draw.
  static constexpr int64_t kBytesPerPoint = 16;
  static constexpr int64_t kLeastPoints = 1000;

  std::shared_ptr<const Art> art_;
  Vec2 corner_;
  int64_t points_;
};

Appearance appearance_of(const PicturePtr& picture) { return {picture->traits().bounds, {{picture}}}; }

std::vector<Sprite::Cell> grid_cells(const Sprite& sprite, Size sheet) {
  const GridCells grid(*sprite.grid, sheet);
  std::vector<int> frames = sprite.frames;
  grid.check(frames.empty() ? 0 : *std::max_element(frames.begin(), frames.end()), sprite.image);
  if (frames.empty() && grid.count() > int64_t{limits::kSpriteFrames}) {
    sprite.image.location.fail("the sheet has over {} cells; pick some with \"frames\"",
                               limits::kSpriteFrames);
  }
  for (int i = 0; sprite.frames.empty() && i < grid.count(); ++i) frames.push_back(i);
  std::vector<Sprite::Cell> cells;
  cells.reserve(frames.size());
  for (const int frame : frames) cells.push_back({.stored = grid.box(frame), .size = sprite.grid->cell});
  return cells;
}

}  // namespace

Rect checked_crop(const ImageFile& image, Vec2 size) {
  const Rect crop = image.crop.value_or(Rect{{}, size});
  if (crop.high.x > std::ceil(size.x) || crop.high.y > std::ceil(size.y)) {
    image.file.location.fail("\"crop\" reaches to [{}, {}], but {} is {}x{}; make it smaller", crop.high.x,
                             crop.high.y, image.file.path.string(), size.x, size.y);
  }
  return crop;
}

Box cropped_pixels(const ImageFile& image, Size size) {
  const Rect crop = checked_crop(image, size.vec());
  const auto span = [&](int axis) {
    return Span{static_cast<int>(crop.low[axis]), static_cast<int>(crop.high[axis])};
  };
  return {span(0), span(1)};
}

Painter painter_for(const ImageFile& image, const PaintContext& context) {
  const auto art = load_named(image.file, [&](const fs::path& path) { return context.assets.art(path); });
  if (art->animated) return animation_painter(image, context);
  PicturePtr picture;
  if (art->bitmap) {
    const Box stored = cropped_pixels(image, art->bitmap->size());
    picture = std::make_shared<CellPicture>(*art, Sprite::Cell{.stored = stored, .size = stored.size()}, true,
                                            image.file.color_key);
  } else {
    const auto file =
        load_named(image.file, [&](const fs::path& path) { return context.assets.bytes(path); });
    picture = std::make_shared<DrawingPicture>(art, checked_crop(image, art->size), std::ssize(*file));
  }
  return [picture](const Moment&) { return appearance_of(picture); };
}

Painter painter_for(const Sprite& sprite, const PaintContext& context) {
  const auto art = load_sheet(sprite.image, context.assets);
  const Size sheet = art->bitmap->size();
  const std::vector<Sprite::Cell> cells = sprite.grid ? grid_cells(sprite, sheet) : sprite.cells;
  std::vector<PicturePtr> frames;
  for (const Sprite::Cell& cell : cells) {
    if (cell.stored.x.end > sheet.width || cell.stored.y.end > sheet.height) {
      sprite.image.location.fail(
          "a frame reaches to [{}, {}], but {} is {}x{}; check the \"cells\", or export the sheet and its "
          "JSON together",
          cell.stored.x.end, cell.stored.y.end, sprite.image.path.string(), sheet.width, sheet.height);
    }
    frames.push_back(std::make_shared<CellPicture>(*art, cell, false, sprite.image.color_key));
  }
  Playback playback = sprite.playback;
  playback.durations.resize(frames.size(), playback.durations.front());
  return [frames = std::move(frames), timeline = Timeline(playback)](const Moment& moment) {
    return appearance_of(frames[timeline.frame_at(moment)]);
  };
}

}  // namespace parallax
