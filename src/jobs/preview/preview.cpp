#include "jobs/preview/preview.h"

#include "base/limits.h"
#include "base/spread.h"
#include "base/text.h"
#include "jobs/preview/preview_input.h"

namespace parallax {
namespace {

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

std::vector<int64_t> pick_frames(const Scene& scene, const PreviewOptions& options, const Kind& kind) {
  if (options.selection.whole()) {
    return spread(scene.frame_count(), options.count.value_or(kind.usual_count));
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

}  // namespace

void check_preview(const fs::path& output, const PreviewOptions& options) {
  if (&kind_of(output) != &kSheet && options.columns) {
    fail("{}: only a contact sheet has columns; leave out --columns, or name it .png", output.string());
  }
}

PreviewResult preview(const fs::path& scene_file, const fs::path& output, const PreviewOptions& options,
                      RunContext& context, Reporter& reporter) {
  check_preview(output, options);
  const Kind& kind = kind_of(output);
  Scene scene = read_scene(scene_file, options.scene.overrides);
  const std::vector<int64_t> frames = pick_frames(scene, options, kind);
  const Size full = options.scene.size.value_or(scene.size);
  const double room = usual_scale(full, kind);
  const Size size = scaled(full, options.height ? *options.height / full.vec().y : std::min(room, 1.0));
  if (size.width > limits::kFrameSide || int64_t{size.width} * size.height > limits::kFramePixels ||
      int64_t{size.width} * size.height * std::ssize(frames) > kind.most_pixels) {
    fail("{}: a preview with {} of {}x{} is too large; lower --count or --height", output.string(),
         count_of(std::ssize(frames), "picture"), size.width, size.height);
  }

  SceneOptions reduced = options.scene;
  reduced.size = size;
  const LoadedScene loaded(std::move(scene), reduced, context);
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
