#include "jobs/loaded_scene.h"

#include "base/os/memory.h"
#include "jobs/inputs.h"
#include "media/image/image_size.h"
#include "scene/frame_shape.h"

namespace parallax {
namespace {

// From their headers, before any is decoded. Under a cap on memory, a quarter is left for all else.
void check_image_memory(const Scene& scene) {
  int64_t bytes = 0;
  for (const fs::path& image : images_of(scene)) {
    const Size size = stated_image_size(image).value_or(Size());
    const int64_t pixels = int64_t{size.width} * size.height;
    // The decoder has a better message for one that is too large by itself.
    if (pixels > 0 && pixels <= limits::kImagePixels) bytes += pixels * int64_t{sizeof(Rgba)};
  }
  const int64_t most = std::min(limits::kSceneImageBytes, memory_cap() / 4 * 3);
  if (bytes <= most) return;
  scene.location.fail(
      "the scene's images need {} MB of memory, and the limit is {} MB{}; use fewer or smaller ones",
      bytes >> 20, most >> 20, most < limits::kSceneImageBytes ? " under this \"ulimit -v\"" : "");
}

}  // namespace

double clip_seconds(const Video& video) { return open_clip(video.file.path, video.rate)->facts().duration; }

Scene read_scene(const fs::path& path, const Overrides& overrides) {
  return read_scene(load_source(path), overrides);
}

Scene read_scene(const std::shared_ptr<const SourceFile>& file, const Overrides& overrides) {
  return read_scene(file, overrides, clip_seconds);
}

LoadedScene::LoadedScene(const fs::path& scene, const SceneOptions& options, RunContext& context)
    : LoadedScene(read_scene(scene, options.overrides), options, context) {}

LoadedScene::LoadedScene(Scene scene, const SceneOptions& options, RunContext& context,
                         std::optional<int> threads)
    : context_(context), inputs_(inputs_of(scene)) {
  const Size size = options.size.value_or(scene.size);
  scene = shaped_for(std::move(scene), size);
  check_view_names(scene, options.views);
  check_image_memory(scene);
  const PreparedScene::Settings settings{size, scene.rate, options.views, threads.value_or(context.threads),
                                         options.allow_open_loop};
  scene_ = std::make_unique<const PreparedScene>(std::make_shared<const Scene>(std::move(scene)), settings,
                                                 context.art);
}

void LoadedScene::check_not_input(const fs::path& output) const {
  InputGuard guard;
  guard.protect(inputs_, "the scene");
  guard.check(output);
}

SceneFrames LoadedScene::frames(std::vector<int64_t> numbers, std::function<void(int)> on_drawn) const {
  const int painters = numbers.size() == 1 ? scene_->settings().threads : 1;
  return {*scene_, context_.pages, {std::move(numbers), painters, std::move(on_drawn)}};
}

}  // namespace parallax
