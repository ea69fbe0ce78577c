#pragma once

#include "jobs/loaded_scene.h"
#include "jobs/reporter.h"
#include "jobs/selection.h"
#include "media/output/output.h"

namespace parallax {

struct RenderOptions {
  SceneOptions scene;
  Selection selection;
  Quality quality = Quality::kStandard;
  const Platform* platform = nullptr;
  std::optional<Shard> shard;
};

struct RenderResult {
  int64_t frames = 0;
  Size size;
  FrameRate rate;
};

// Gives the scene the platform's frame rate, and returns the options with its size, unless the user has set
// one. A null platform changes nothing.
SceneOptions apply_platform(const Platform* platform, Scene& scene, SceneOptions options);

// One scene on its way to one output. Making it tries all that can fail before frame 0, and writes nothing.
class Render {
 public:
  // The reporter hears of notes and of frames drawn, and must outlive this.
  Render(Scene scene, const fs::path& output, const RenderOptions& options, RunContext& context, int threads,
         Reporter& reporter);

  // What write() writes.
  RenderResult result() const;
  void write() const;

  // Empty for an output that has only sound.
  const std::optional<LoadedScene>& scene() const { return loaded_; }
  const FrameSource& frames() const { return *source_; }

 private:
  std::optional<LoadedScene> loaded_;
  std::unique_ptr<const FrameSource> source_;
  Output output_;
};

RenderResult render(const fs::path& scene, const fs::path& output, const RenderOptions& options,
                    RunContext& context, Reporter& reporter);

}  // namespace parallax
