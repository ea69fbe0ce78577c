#include "jobs/render.h"

#include "jobs/inputs.h"
#include "jobs/parts.h"
#include "media/image/jpeg_writer.h"
#include "media/image/mark.h"
#include "scene/frame_shape.h"

namespace parallax {
namespace {

constexpr std::string_view kPosterMark = "poster";

// Frames without pixels, which only say what part of the sound is wanted.
class EmptyFrames : public FrameSource {
 public:
  EmptyFrames(FrameRate rate, std::vector<int64_t> numbers) : rate_(rate), numbers_(std::move(numbers)) {}

  Size size() const override { return {0, 0}; }
  FrameRate rate() const override { return rate_; }
  int64_t count() const override { return std::ssize(numbers_); }
  int64_t number(int64_t index) const override { return numbers_[index]; }
  bool opaque() const override { return true; }
  Motion motion(int64_t) const override { return {}; }
  void draw(int64_t, int, const SliceTaker&) const override {}

 private:
  FrameRate rate_;
  std::vector<int64_t> numbers_;
};

std::vector<int64_t> frames_for(const Scene& scene, const fs::path& output, const Selection& selection) {
  std::vector<int64_t> numbers = selection.numbers(scene.frame_count(), scene.rate);
  if (is_still(output)) numbers.resize(1);
  return numbers;
}

}  // namespace

SceneOptions apply_platform(const Platform* platform, Scene& scene, SceneOptions options) {
  if (platform == nullptr) return options;
  const FrameRate rate = platform->rate_for(scene.rate);
  if (options.overrides.rate && rate != scene.rate) {
    fail("--fps: {} does not take {} fps; use {}", platform->name, scene.rate.text(), rate.text());
  }
  scene.rate = rate;
  check_length(scene);
  options.size = options.size.value_or(platform->size);
  return options;
}

fs::path poster_of(const fs::path& video) { return fs::path(video).replace_extension(".jpg"); }

Render::Render(Scene scene, const fs::path& output, const RenderOptions& options, RunContext& context,
               int threads, Reporter& reporter)
    : output_{.path = output,
              .quality = options.quality,
              .threads = threads,
              .platform = options.platform,
              .shard = options.shard,
              .frame_index = options.frame_index,
              .note = [&reporter](const std::string& note) { reporter.note(note); }} {
  const SceneOptions sized = apply_platform(options.platform, scene, options.scene);
  output_.scene_frames = scene.frame_count();
  std::vector<int64_t> numbers = frames_for(scene, output, options.selection);
  const std::vector<fs::path> inputs = inputs_of(scene);
  InputGuard guard(options.frame_index);
  guard.protect(inputs, "the scene");
  guard.check(output);
  if (options.poster) {
    if (!takes_poster(output)) fail("{}: --poster goes with a video or a GIF; leave it out", output.string());
    if (options.shard) fail("--poster: a shard has no poster; write it with -o NAME.jpg --at SECONDS");
    poster_frame_ = frame_at(*options.poster, scene.rate, output_.scene_frames, "--poster");
    guard.check(poster_of(output));
    check_marked_or_absent(poster_of(output), kPosterMark);
  }

  scene = shaped_for(scene, sized.size.value_or(scene.size));
  const Soundtrack sound = holds_sound(output) ? soundtrack_of(scene, sized.views) : Soundtrack();
  output_.audio = sound.source(output_.note);
  if (output_.shard) output_.shard->render = label_parts(inputs, options, scene.rate, sound);
  if (is_sound_only(output)) {
    source_ = std::make_unique<EmptyFrames>(scene.rate, std::move(numbers));
  } else {
    loaded_.emplace(std::move(scene), sized, context, threads);
    source_ = std::make_unique<SceneFrames>(
        loaded_->frames(std::move(numbers), [&reporter](int frames) { reporter.advance(frames); }));
    for (const std::string& note : loaded_->prepared().notes()) reporter.note(note);
  }
  check_output(*source_, output_);
}

RenderResult Render::result() const {
  return {frames_to_write(*source_, output_).count, source_->size(), source_->rate()};
}

void Render::write() const { write_frames(*source_, output_); }

void Render::write_poster() const {
  if (!poster_frame_) return;
  const RgbaImage frame = draw_frame(loaded_->frames({*poster_frame_}), 0);
  write_marked(poster_of(output_.path), encode_jpeg(frame, JpegQuality::kStill), kPosterMark);
}

RenderResult render(const fs::path& scene, const fs::path& output, const RenderOptions& options,
                    RunContext& context, Reporter& reporter) {
  check_output_name(output);
  const Render job(read_scene(scene, options.scene.overrides), output, options, context, context.threads,
                   reporter);
  const RenderResult result = job.result();
  reporter.begin(output.string(), result.frames);
  job.write();
  job.write_poster();
  reporter.end();
  return result;
}

}  // namespace parallax
