#include "jobs/preview/preview.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "base/spread.h"
#include "base/text.h"
#include "jobs/preview/contact_sheet.h"
#include "jobs/preview/preview_input.h"
#include "layout/shots.h"
#include "scene/frame_shape.h"

namespace parallax {
namespace {

std::string contact_sheet(const PreviewInput& input, const PreviewOptions& options, RunContext& context) {
  const SceneFrames& source = input.source;
  std::vector<ContactSheet::Thumbnail> pictures(source.count());
  parallel_for(context.threads, source.count(), [&](int64_t i) {
    const double time = source.rate().time_of(source.number(i));
    std::string shot;
    if (!input.scene.shots().empty()) {
      const size_t index = shots_at(input.scene, time).current.index;
      const std::string& name = input.scene.spec().shots[index].name;
      shot = (name.empty() ? fmt::format("shot {}", index + 1) : name) + "  ·  ";
    }
    pictures[i] = {{source.size().width * input.enlargement, source.size().height * input.enlargement},
                   time,
                   fmt::format("{}frame {}", shot, source.number(i)),
                   std::make_shared<const RgbaImage>(draw_frame(source, i)),
                   source.opaque()};
  });
  ContactSheet sheet{input.title, input.facts};
  sheet.arrange(pictures, options.columns);
  return sheet.png(context.threads);
}

struct Kind {
  std::string (*make)(const PreviewInput&, const PreviewOptions&, RunContext&);
  int usual_count;
  // By default a picture has this area, whatever its shape.
  Size usual_size;
  // In all of the pictures. A sheet holds them all in memory.
  int64_t most_pixels;
};

constexpr Kind kSheet{contact_sheet, 12, {480, 270}, limits::kFramePixels};
constexpr Kind kPage{scrubber_page, 150, {960, 540}, 16 * limits::kFramePixels};

const Kind& kind_of(const fs::path& output) {
  const std::string extension = extension_of(output);
  if (extension == ".png") return kSheet;
  if (extension == ".html" || extension == ".htm") return kPage;
  fail("{}: a preview is a contact sheet or a page; name it .png or .html, or use parallax render",
       output.string());
}

// The scale that gives a frame the usual area, unless that would make one side very long.
double usual_scale(Size frame, const Kind& kind) {
  const Vec2 ratio = kind.usual_size.vec() / frame.vec();
  return std::min(std::sqrt(ratio.x * ratio.y),
                  2.0 * kind.usual_size.width / std::max(frame.width, frame.height));
}

Size scaled(Size size, double scale) {
  const auto side = [scale](int length) {
    return std::max(1, static_cast<int>(std::lround(length * scale)));
  };
  return {side(size.width), side(size.height)};
}

std::string facts_of(const Scene& scene, Size size) {
  return fmt::format("{}×{}  ·  {:.5g} fps  ·  {:.6g} s  ·  {}", size.width, size.height,
                     scene.rate.per_second(), scene.rate.time_of(scene.frame_count()),
                     count_of(scene.frame_count(), "frame"));
}

bool has_many_variants(const VariantOptions& variants) {
  return variants.rows || variants.platforms.size() > 1;
}

}  // namespace

std::vector<int64_t> pick_frames(const Scene& scene, const PreviewOptions& options, int usual_count) {
  if (options.selection.whole()) {
    return spread(scene.frame_count(), options.count.value_or(usual_count));
  }
  const std::vector<int64_t> selected = options.selection.numbers(scene.frame_count(), scene.rate);
  const auto total = static_cast<int64_t>(selected.size());
  if (!options.count && total > limits::kPreviewPictures) {
    fail("{} frames are selected, and a preview shows at most {}; add --count N to spread fewer over them",
         total, limits::kPreviewPictures);
  }
  std::vector<int64_t> picked = spread(total, options.count.value_or(limits::kPreviewPictures));
  for (int64_t& frame : picked) frame = selected[frame];
  return picked;
}

void check_preview(const fs::path& output, const PreviewOptions& options) {
  if (&kind_of(output) != &kSheet && options.columns) {
    fail("{}: only a contact sheet has columns; leave out --columns, or name it .png", output.string());
  }
  if (!has_many_variants(options.variants)) return;
  if (&kind_of(output) != &kSheet) {
    fail(
        "{}: a page shows one video; name it .png to see every row and shape, or pick one with --set and "
        "--for",
        output.string());
  }
  if (options.columns) fail("--columns: each row has one line of the sheet; set its length with --count");
}

PreviewResult preview(const fs::path& scene_file, const fs::path& output, const PreviewOptions& options,
                      RunContext& context, Reporter& reporter) {
  check_preview(output, options);
  const Kind& kind = kind_of(output);
  const std::vector<Variant> variants =
      list_variants({scene_file}, options.scene, options.variants, reporter);
  if (has_many_variants(options.variants))
    return preview_variants(variants, output, options, context, reporter);
  Scene scene = variants.front().read();
  const Size full = apply_platform(variants.front().platform, scene, options.scene).size.value_or(scene.size);
  const std::vector<int64_t> frames = pick_frames(scene, options, kind.usual_count);
  const double room = usual_scale(full, kind);
  const Size size = scaled(full, options.height ? *options.height / full.vec().y : std::min(room, 1.0));
  if (size.width > limits::kFrameSide || int64_t{size.width} * size.height > limits::kFramePixels ||
      int64_t{size.width} * size.height * std::ssize(frames) > kind.most_pixels) {
    fail("{}: a preview with {} of {}x{} is too large; lower --count or --height", output.string(),
         count_of(std::ssize(frames), "picture"), size.width, size.height);
  }

  SceneOptions reduced = options.scene;
  reduced.size = size;
  const LoadedScene loaded(shaped_for(std::move(scene), full), reduced, context);
  loaded.check_not_input(output);
  for (const std::string& note : loaded.prepared().notes()) reporter.note(note);
  const SceneFrames source = loaded.frames(frames, [&](int drawn) { reporter.advance(drawn); });
  const PreviewInput input{scene_file.filename(), facts_of(loaded.spec(), full), loaded.prepared(), source,
                           options.height ? 1 : std::max(1, static_cast<int>(room))};
  OutputFile file(output);
  reporter.begin(output.string(), source.count());
  file.write(kind.make(input, options, context));
  file.commit();
  reporter.end();
  return {frames, size, loaded.inputs()};
}

}  // namespace parallax
