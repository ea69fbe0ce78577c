#pragma once

#include "layout/prepared_scene.h"
#include "paint/page_cache.h"
#include "pixel/frame_source.h"

namespace parallax {

// Some frames of a prepared scene, as frame source for a writer.
class SceneFrames final : public FrameSource {
 public:
  struct Settings {
    // The frames' numbers in the scene.
    std::vector<int64_t> numbers;
    // Threads that a call of draw may use for painting: more than one only when nothing else runs.
    int painters = 1;
    // Called, on any thread, with how many more frames have been drawn.
    std::function<void(int)> on_drawn = [](int) {};
  };

  // The prepared scene and the cache must outlive the frame source.
  SceneFrames(const PreparedScene& scene, PageCache& cache, Settings settings)
      : scene_(scene), cache_(cache), settings_(std::move(settings)) {}

  Size size() const override { return scene_.settings().size; }
  FrameRate rate() const override { return scene_.settings().rate; }
  int64_t count() const override { return static_cast<int64_t>(settings_.numbers.size()); }
  int64_t number(int64_t index) const override { return settings_.numbers[index]; }
  bool opaque() const override;
  Motion motion(int64_t index) const override;
  void draw(int64_t first, int frames, const SliceTaker& take) const override;

 private:
  double time_of(int64_t index) const { return scene_.time_after(rate().time_of(number(index))); }

  const PreparedScene& scene_;
  PageCache& cache_;
  Settings settings_;
};

}  // namespace parallax
