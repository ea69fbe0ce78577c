#pragma once

#include "jobs/art_store.h"
#include "render/scene_frames.h"
#include "scene/read/read_scene.h"

namespace parallax {

// How long a video's file plays.
double clip_seconds(const Video& video);

// Reads a scene, and measures the clips that its shots take their length from.
Scene read_scene(const fs::path& path, const Overrides& overrides = {});
Scene read_scene(const std::shared_ptr<const SourceFile>& file, const Overrides& overrides = {});

// What the jobs of one run share.
struct RunContext {
  explicit RunContext(int thread_count) : threads(thread_count), art(thread_count), pages(thread_count) {}

  int threads;
  ArtStore art;
  PageCache pages;
};

// How the command line changes a scene, whichever command shows it.
struct SceneOptions {
  Overrides overrides;
  std::optional<Size> size;
  Views views;
  bool allow_open_loop = false;
};

// A scene file, read and checked, with its art loaded: all that can go wrong before frame 0 has been tried.
class LoadedScene {
 public:
  LoadedScene(const fs::path& scene, const SceneOptions& options, RunContext& context);
  // `threads` is its share of the context's, if other jobs run beside it.
  LoadedScene(Scene scene, const SceneOptions& options, RunContext& context, std::optional<int> threads = {});

  const Scene& spec() const { return scene_->spec(); }
  const PreparedScene& prepared() const { return *scene_; }
  PageCache& pages() const { return context_.pages; }
  // Every file that the picture and the sound come from.
  const std::vector<fs::path>& inputs() const { return inputs_; }
  // Fails if writing this file, or sequence of frames, would destroy an input.
  void check_not_input(const fs::path& output) const;

  // The frames can be drawn only while this object lives.
  SceneFrames frames(
      std::vector<int64_t> numbers, std::function<void(int)> on_drawn = [](int) {}) const;

 private:
  RunContext& context_;
  std::unique_ptr<const PreparedScene> scene_;
  std::vector<fs::path> inputs_;
};

}  // namespace parallax
