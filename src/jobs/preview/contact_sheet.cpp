// A contact sheet is itself a scene: its images are the frames, and its labels are text layers.
#include "jobs/preview/contact_sheet.h"

#include "base/limits.h"
#include "base/maths.h"
#include "media/image/png_writer.h"
#include "paint/text/typeset.h"
#include "render/scene_frames.h"

namespace parallax {
namespace {

constexpr int kMargin = 28;
constexpr int kGap = 16;
constexpr int kHeading = 92;
constexpr int kCaption = 36;
constexpr int kLineHeading = 34;
constexpr int kNarrowestSheet = 480;
constexpr Color kPaper{22, 24, 29};
constexpr Color kInk{236, 238, 243};
constexpr Color kFaintInk{150, 157, 172};

using Thumbnail = ContactSheet::Thumbnail;

// The pictures, as image files that are named by their index.
class ThumbnailAssets final : public Assets {
 public:
  fs::path add(std::shared_ptr<const RgbaImage> image) {
    images_.push_back(std::move(image));
    return std::to_string(images_.size() - 1);
  }

  std::shared_ptr<const Art> art(const fs::path& name) override {
    const auto& image = images_[std::stoul(name)];
    return std::make_shared<const Art>(Art{digest_of(name.string()), image->size().vec(), image});
  }
  std::shared_ptr<const std::string> bytes(const fs::path&) override { return nullptr; }

 private:
  std::vector<std::shared_ptr<const RgbaImage>> images_;
};

// With its labels, and the gaps to its right and below it.
Size cell_of(const Thumbnail& picture, int narrowest) {
  return {std::max(picture.size.width, narrowest) + kGap, picture.size.height + kCaption + kGap};
}

int height_of(const ContactSheet::Line& line) {
  return (line.heading.empty() ? 0 : kLineHeading) + cell_of(line.pictures.front(), 0).height;
}

// As near as can be to the shape of a screen, with few gaps in the last row.
int usual_columns(Size cell, int count) {
  const double ideal = std::sqrt(count * 16.0 / 9 * cell.height / cell.width);
  const int rows = std::clamp(static_cast<int>(std::lround(count / ideal)), 1, count);
  return static_cast<int>(maths::ceil_div(count, rows));
}

Layer label(Vec2 position, const std::string& words, Text style) {
  style.pieces = {words};
  return {.content = std::move(style), .position = position};
}

// Shows through wherever a frame is transparent.
Layer chequerboard(Vec2 corner, Size size) {
  constexpr int kSide = 12;
  const Box whole = Box::of(size);
  Path squares;
  for (int y = 0; y < size.height; y += kSide) {
    for (int x = y % (2 * kSide); x < size.width; x += 2 * kSide) {
      squares.append(Path::rectangle(intersect(Box{{x, x + kSide}, {y, y + kSide}}, whole).rect()), {});
    }
  }
  Shapes shapes{{.path = Path::rectangle(whole.rect()), .fill = Fill::solid(Color{104, 104, 104})},
                {.path = squares, .fill = Fill::solid(Color{136, 136, 136})}};
  return {.content = std::move(shapes), .position = corner};
}

void add_cell(const Thumbnail& picture, Vec2 corner, int width, ThumbnailAssets& assets,
              std::vector<Layer>& layers) {
  if (!picture.opaque) layers.push_back(chequerboard(corner, picture.size));
  layers.push_back({.content = ImageFile{{{assets.add(picture.image)}}},
                    .position = corner,
                    .scale = picture.size.vec() / picture.image->size().vec(),
                    .filter = Filter::kNearest});
  const Vec2 below = corner + Vec2{0, picture.size.height + 7.0};
  layers.push_back(label(below, fmt::format("{:.2f} s", picture.time),
                         {.weight = 700, .size = 17, .fill = Fill::solid(kInk)}));
  layers.push_back(label(below, picture.caption,
                         {.size = 17, .fill = Fill::solid(kFaintInk), .align = 1, .wrap_width = width}));
}

}  // namespace

void ContactSheet::arrange(const std::vector<Thumbnail>& pictures, std::optional<int> columns) {
  const auto count = static_cast<int>(pictures.size());
  const int across = columns.value_or(usual_columns(cell_of(pictures.front(), narrowest_cell), count));
  for (int i = 0; i < count; ++i) {
    if (i % across == 0) lines.emplace_back();
    lines.back().pictures.push_back(pictures[i]);
  }
}

Size ContactSheet::size() const {
  Size whole{kNarrowestSheet, kHeading};
  for (const Line& line : lines) {
    int width = 2 * kMargin - kGap;
    for (const Thumbnail& picture : line.pictures) width += cell_of(picture, narrowest_cell).width;
    whole = {std::max(whole.width, width), whole.height + height_of(line)};
  }
  return whole;
}

bool ContactSheet::fits() const {
  const auto [width, height] = size();
  return std::max(width, height) <= limits::kFrameSide && int64_t{width} * height <= limits::kFramePixels;
}

std::string ContactSheet::png(int threads) const {
  const Size whole = size();
  if (!fits()) {
    fail("a contact sheet of {}x{} is too large; lower --count or --height, or change --columns", whole.width,
         whole.height);
  }
  const auto heading = [&](double top, const std::string& words, double size) {
    return label({kMargin, top}, shortened(words, 700, (whole.width - 2 * kMargin) / size),
                 {.weight = 700, .size = size, .fill = Fill::solid(kInk)});
  };
  Scene sheet{.size = whole, .duration = 1, .background = kPaper};
  sheet.layers = {heading(20, title, 26),
                  label({kMargin, 55}, facts, {.size = 17, .fill = Fill::solid(kFaintInk)})};
  ThumbnailAssets assets;
  double top = kHeading;
  for (const Line& line : lines) {
    Vec2 corner{kMargin, top};
    if (!line.heading.empty()) {
      sheet.layers.push_back(heading(top, line.heading, 20));
      corner.y += kLineHeading;
    }
    for (const Thumbnail& picture : line.pictures) {
      const int width = cell_of(picture, narrowest_cell).width;
      add_cell(picture, corner, width - kGap, assets, sheet.layers);
      corner.x += width;
    }
    top += height_of(line);
  }

  const PreparedScene scene(std::make_shared<const Scene>(std::move(sheet)), {whole, {}, {}, threads},
                            assets);
  // A cache of its own, since the pictures' names mean something only in this sheet.
  PageCache pages(1);
  return encode_png(draw_frame(SceneFrames(scene, pages, {{0}, threads}), 0));
}

}  // namespace parallax
