// A contact sheet of a whole batch. Each variant is loaded twice, and let go each time: first to pick its
// frames, which settles how large the pictures can be, and then at that size to draw them.
#include <set>

#include "base/parallel.h"
#include "base/spread.h"
#include "base/text.h"
#include "jobs/check/text_tracks.h"
#include "jobs/inputs.h"
#include "jobs/preview/contact_sheet.h"
#include "jobs/preview/preview_input.h"
#include "scene/frame_shape.h"

namespace parallax {
namespace {

constexpr int kUsualHeight = 270;
constexpr int kLeastHeight = 54;
constexpr int kPicturesWithoutText = 4;
constexpr int kMostKeyFrames = 12;

// What the sheet shows of one variant.
struct Strip {
  const Variant* variant = nullptr;
  // Of the render.
  Size size;
  FrameRate rate;
  std::vector<int64_t> frames;
  std::vector<fs::path> inputs;
  std::string problem;
  std::vector<std::shared_ptr<const RgbaImage>> images;
  bool opaque = true;

  Size size_at(int height) const {
    return {std::max(1, static_cast<int>(std::lround(size.vec().x * height / size.height))), height};
  }
};

LoadedScene load(const Variant& variant, std::optional<Size> size, RunContext& context) {
  Scene scene = variant.read();
  SceneOptions options = apply_platform(variant.platform, scene, variant.options);
  scene = shaped_for(scene, options.size.value_or(scene.size));
  if (size) options.size = size;
  return {std::move(scene), options, context, 1};
}

// Rows differ mostly in their words, so unless the user picks frames, they are those that show the text.
std::vector<int64_t> frames_to_show(const LoadedScene& loaded, const PreviewOptions& options) {
  std::vector<int64_t> frames;
  if (options.selection.whole() && !options.count) {
    const std::vector<int64_t> keys = TextTracks(loaded.prepared(), loaded.pages()).key_frames();
    for (const int64_t i : spread(std::ssize(keys), kMostKeyFrames)) frames.push_back(keys[i]);
  }
  return frames.empty() ? pick_frames(loaded.spec(), options, kPicturesWithoutText) : frames;
}

std::vector<Strip> plan_strips(const std::vector<Variant>& variants, const PreviewOptions& options,
                               RunContext& context) {
  std::vector<Strip> strips(variants.size());
  parallel_for(context.threads, std::ssize(variants), [&](int64_t i) {
    try {
      const LoadedScene loaded = load(variants[i], {}, context);
      const PreparedScene::Settings& settings = loaded.prepared().settings();
      strips[i] = {&variants[i], settings.size, settings.rate, frames_to_show(loaded, options),
                   loaded.inputs()};
    } catch (const Error& error) {
      strips[i].problem = error.what();
    }
  });
  // A mistake that many share, as one in the scene is, is told once.
  std::set<std::string_view> told;
  std::vector<std::string> lines;
  for (size_t i = 0; i < strips.size(); ++i) {
    for (const std::string_view line : split(strips[i].problem, '\n')) {
      if (!line.empty() && told.insert(line).second)
        lines.push_back(fmt::format("{}: {}", variants[i].title(), line));
    }
  }
  if (!lines.empty()) throw Error(join(lines, "\n"));
  return strips;
}

ContactSheet lay_out(const std::vector<Strip>& strips, int height, const VariantOptions& options) {
  ContactSheet sheet{.title = strips.front().variant->scene.filename(), .narrowest_cell = 150};
  for (const Strip& strip : strips) {
    const Variant& variant = *strip.variant;
    if (options.platforms.empty() || variant.platform == options.platforms.front()) {
      sheet.lines.push_back(
          {options.rows ? fmt::format("row {}  ·  {}", variant.row, variant.first_cell) : ""});
    }
    for (size_t i = 0; i < strip.frames.size(); ++i) {
      sheet.lines.back().pictures.push_back({strip.size_at(height), strip.rate.time_of(strip.frames[i]),
                                             variant.platform != nullptr
                                                 ? std::string(variant.platform->name)
                                                 : fmt::format("frame {}", strip.frames[i]),
                                             strip.images.empty() ? nullptr : strip.images[i], strip.opaque});
    }
  }
  std::vector<std::string> facts;
  if (options.rows) facts.push_back(count_of(std::ssize(sheet.lines), "row"));
  for (const Platform* platform : options.platforms) facts.emplace_back(platform->name);
  sheet.facts = join(facts, "  ·  ");
  return sheet;
}

int height_that_fits(const std::vector<Strip>& strips, const PreviewOptions& options) {
  int height = options.height.value_or(std::min(kUsualHeight, strips.front().size.height));
  while (!lay_out(strips, height, options.variants).fits()) {
    if (options.height || height <= kLeastHeight) {
      fail("the contact sheet would be too large; lower --count or --height, or give fewer rows at a time");
    }
    height = std::max(height * 9 / 10, kLeastHeight);
  }
  return height;
}

}  // namespace

PreviewResult preview_variants(const std::vector<Variant>& variants, const fs::path& output,
                               const PreviewOptions& options, RunContext& context, Reporter& reporter) {
  std::vector<Strip> strips = plan_strips(variants, options, context);
  const int height = height_that_fits(strips, options);
  PreviewResult result{.size = strips.front().size_at(height)};
  std::set<fs::path> inputs;
  if (options.variants.rows) inputs.insert(*options.variants.rows);
  for (const Strip& strip : strips) {
    result.frames.insert(result.frames.end(), strip.frames.begin(), strip.frames.end());
    inputs.insert(strip.inputs.begin(), strip.inputs.end());
  }
  result.inputs.assign(inputs.begin(), inputs.end());
  InputGuard guard;
  guard.protect(result.inputs, "the preview");
  guard.check(output);

  OutputFile file(output);
  reporter.begin(output.string(), std::ssize(result.frames));
  parallel_for(context.threads, std::ssize(strips), [&](int64_t i) {
    Strip& strip = strips[i];
    const LoadedScene loaded = load(*strip.variant, strip.size_at(height), context);
    const SceneFrames source = loaded.frames(strip.frames, [&](int drawn) { reporter.advance(drawn); });
    strip.opaque = source.opaque();
    for (int64_t k = 0; k < source.count(); ++k) {
      strip.images.push_back(std::make_shared<const RgbaImage>(draw_frame(source, k)));
    }
  });
  file.write(lay_out(strips, height, options.variants).png(context.threads));
  file.commit();
  reporter.end();
  return result;
}

}  // namespace parallax
