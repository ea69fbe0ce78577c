#include "jobs/render.h"

#include "jobs/parts.h"
#include "jobs/soundtrack.h"

namespace parallax {
namespace {

LoadedScene load_for_platform(Scene scene, const RenderOptions& options, RunContext& context, int threads) {
  const SceneOptions sized = apply_platform(options.platform, scene, options.scene);
  return {std::move(scene), sized, context, threads};
}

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

Render::Render(Scene scene, const fs::path& output, const RenderOptions& options, RunContext& context,
               int threads, Reporter& reporter)
    : loaded_(load_for_platform(std::move(scene), options, context, threads)),
      source_(loaded_.frames(frames_for(loaded_.spec(), output, options.selection),
                             [&reporter](int frames) { reporter.advance(frames); })),
      output_{.path = output,
              .quality = options.quality,
              .threads = threads,
              .scene_frames = loaded_.spec().frame_count(),
              .platform = options.platform,
              .shard = options.shard,
              .note = [&reporter](const std::string& note) { reporter.note(note); }} {
  loaded_.check_not_input(output);
  if (holds_sound(output)) output_.audio = soundtrack_of(loaded_.spec());
  if (output_.shard) output_.shard->render = label_parts(loaded_.inputs(), options, output_.audio);
  check_output(source_, output_);
  for (const std::string& note : loaded_.prepared().notes()) reporter.note(note);
}

RenderResult Render::result() const {
  return {frames_to_write(source_, output_).count, source_.size(), source_.rate()};
}

void Render::write() const { write_frames(source_, output_); }

RenderResult render(const fs::path& scene, const fs::path& output, const RenderOptions& options,
                    RunContext& context, Reporter& reporter) {
  check_output_name(output);
  const Render job(read_scene(scene, options.scene.overrides), output, options, context, context.threads,
                   reporter);
  const RenderResult result = job.result();
  reporter.begin(output.string(), result.frames);
  job.write();
  reporter.end();
  return result;
}

}  // namespace parallax
