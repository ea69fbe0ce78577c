#include "jobs/loaded_scene.h"

#include "jobs/inputs.h"

namespace parallax {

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
  check_view_names(scene, options.views);
  const PreparedScene::Settings settings{options.size.value_or(scene.size), scene.rate, options.views,
                                         threads.value_or(context.threads), options.allow_open_loop};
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
