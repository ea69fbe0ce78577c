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
  // The time of a frame to write as a JPEG beside the video.
  std::optional<double> poster;
  // As in Output.
  FrameIndex* frame_index = nullptr;
};

struct RenderResult {
  int64_t frames = 0;
  Size size;
  FrameRate rate;
};

// Gives the scene the platform's frame rate, and returns the options with its size, unless the user has set
// one. A null platform changes nothing.
SceneOptions apply_platform(const Platform* platform, Scene& scene, SceneOptions options);

// The video's name, with .jpg for its extension.
fs::path poster_of(const fs::path& video);

// One scene on its way to one output. Making it tries all that can fail before frame 0, and writes nothing.
class Render {
 public:
  // The reporter hears of notes and of frames drawn, and must outlive this.
  Render(Scene scene, const fs::path& output, const RenderOptions& options, RunContext& context, int threads,
         Reporter& reporter);

  // What write() writes.
  RenderResult result() const;
  void write() const;
  // Does nothing unless the options ask for a poster.
  void write_poster() const;

  // Empty for an output that has only sound.
  const std::optional<LoadedScene>& scene() const { return loaded_; }
  const FrameSource& frames() const { return *source_; }

 private:
  std::optional<LoadedScene> loaded_;
  std::unique_ptr<const FrameSource> source_;
  Output output_;
  std::optional<int64_t> poster_frame_;
};

RenderResult render(const fs::path& scene, const fs::path& output, const RenderOptions& options,
                    RunContext& context, Reporter& reporter);

}  // namespace parallax
