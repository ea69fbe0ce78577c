// A contact sheet is itself a scene: its images are the frames, and its labels are text layers.
#include "base/limits.h"
#include "base/maths.h"
#include "jobs/preview/preview_input.h"
#include "media/image/png_writer.h"
#include "paint/text/font.h"
#include "render/frame_list.h"

namespace parallax {
namespace {

constexpr int kMargin = 28;
constexpr int kGap = 16;
constexpr int kHeading = 92;
constexpr int kCaption = 36;
constexpr int kNarrowestCell = 260;
constexpr int kNarrowestSheet = 480;
constexpr Color kPaper{22, 24, 29};
constexpr Color kInk{236, 238, 243};
constexpr Color kFaintInk{150, 157, 172};

// The frames, as image files that are named by their index.
class FrameAssets final : public Assets {
 public:
  explicit FrameAssets(const SceneFrames& source) : source_(source) {}

  std::shared_ptr<const Art> art(const fs::path& name) override {
    const auto frame = std::make_shared<const RgbaImage>(draw_frame(source_, std::stoll(name)));
    return std::make_shared<const Art>(Art{digest_of(name.string()), frame->size().vec(), frame});
  }
  std::shared_ptr<const std::string> bytes(const fs::path&) override { return nullptr; }

 private:
  const SceneFrames& source_;
};

struct Layout {
  Size picture;
  int columns = 1;

  Size cell() const {
    return {std::max(picture.width, kNarrowestCell) + kGap, picture.height + kCaption + kGap};
  }
  Vec2 corner(int index) const {
    return Vec2{kMargin, kHeading} + Size{index % columns, index / columns}.vec() * cell().vec();
  }
  Size sheet(int count) const {
    return {std::max(columns * cell().width - kGap + 2 * kMargin, kNarrowestSheet),
            kHeading + static_cast<int>(maths::ceil_div(count, columns)) * cell().height};
  }
};

// As near as can be to the shape of a screen, with few gaps in the last row.
int usual_columns(Size cell, int count) {
  const double ideal = std::sqrt(count * 16.0 / 9 * cell.height / cell.width);
  const int rows = std::clamp(static_cast<int>(std::lround(count / ideal)), 1, count);
  return static_cast<int>(maths::ceil_div(count, rows));
}

// A file's name may be any bytes of any length, but a label has one font and one line.
std::string fitted(std::string_view name, double ems) {
  const Font font = Font::built_in(true);
  std::string label;
  while (!name.empty()) {
    size_t bytes = 1;
    while (bytes < name.size() && (name[bytes] & 0xc0) == 0x80) ++bytes;
    std::string_view character = name.substr(0, bytes);
    name.remove_prefix(bytes);
    try {
      for (const Font::Glyph& glyph : font.shape(character, false)) ems -= glyph.advance;
    } catch (const Error&) {
      character = "?";
      ems -= 1;
    }
    if (ems < 1) return label + "…";
    label += character;
  }
  return label;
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

void add_cell(const PreviewInput& input, const Layout& layout, int index, std::vector<Layer>& layers) {
  const Vec2 corner = layout.corner(index);
  const int64_t frame = input.source.number(index);
  const double time = input.source.rate().time_of(frame);
  if (!input.source.opaque()) layers.push_back(chequerboard(corner, layout.picture));
  layers.push_back({.content = ImageFile{{{std::to_string(index)}}},
                    .position = corner,
                    .scale = Vec2{1, 1} * input.enlargement,
                    .filter = Filter::kNearest});
  const Vec2 caption = corner + Vec2{0, layout.picture.height + 7.0};
  layers.push_back(
      label(caption, fmt::format("{:.2f} s", time), {.bold = true, .size = 17, .fill = Fill::solid(kInk)}));
  const std::string shot = input.scene.shots().empty()
                               ? ""
                               : fmt::format("shot {}  ·  ", shots_at(input.scene, time).current.index + 1);
  layers.push_back(label(
      caption, fmt::format("{}frame {}", shot, frame),
      {.size = 17, .fill = Fill::solid(kFaintInk), .align = 1, .wrap_width = layout.cell().width - kGap}));
}

}  // namespace

std::string contact_sheet(const PreviewInput& input, const PreviewOptions& options, RunContext& context) {
  const auto count = static_cast<int>(input.source.count());
  Layout layout{
      {input.source.size().width * input.enlargement, input.source.size().height * input.enlargement}};
  layout.columns = std::min(options.columns.value_or(usual_columns(layout.cell(), count)), count);
  const Size size = layout.sheet(count);
  if (std::max(size.width, size.height) > limits::kFrameSide ||
      int64_t{size.width} * size.height > limits::kFramePixels) {
    fail("a contact sheet of {}x{} is too large; lower --count or --height, or change --columns", size.width,
         size.height);
  }

  constexpr double kTitleSize = 26;
  Scene sheet{.size = size, .duration = 1, .background = kPaper};
  sheet.layers = {label({kMargin, 20}, fitted(input.title, (size.width - 2 * kMargin) / kTitleSize),
                        {.bold = true, .size = kTitleSize, .fill = Fill::solid(kInk)}),
                  label({kMargin, 55}, input.facts, {.size = 17, .fill = Fill::solid(kFaintInk)})};
  for (int i = 0; i < count; ++i) add_cell(input, layout, i, sheet.layers);

  FrameAssets frames(input.source);
  const PreparedScene scene(std::make_shared<const Scene>(std::move(sheet)), {size, {}, {}, context.threads},
                            frames);
  // A cache of its own, since the frames' names mean something only in this sheet.
  PageCache pages(1);
  return encode_png(draw_frame(SceneFrames(scene, pages, {{0}, context.threads}), 0));
}

}  // namespace parallax
