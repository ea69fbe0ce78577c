#include "jobs/check/rules.h"
#include "jobs/loaded_scene.h"
#include "paint/video.h"

namespace parallax {

std::optional<Finding> find_held_frame(const Inspector& inspector, const PreparedLayer& layer) {
  const auto* video = std::get_if<Video>(&layer.spec->content);
  if (video == nullptr || video->loop) return {};
  const double length = clip_seconds(*video);
  for (const LayerSample& sample : inspector.samples_of(layer)) {
    const bool ended = clip_time(*video, layer.spec->own_time(sample.frame->camera.time)) >= length - 1e-6;
    if (!ended || extent_in_frame(inspector.scene(), layer, sample.placement).empty()) continue;
    return inspector.finding_at(
        *sample.frame, "hold", layer,
        fmt::format("holds the last frame of {}, which is {:g} s long,", video->file.path.string(), length),
        R"(show it for less time, lower its "start" or "speed", or give it "loop": true)");
  }
  return {};
}

}  // namespace parallax
