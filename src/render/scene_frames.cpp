#include "render/scene_frames.h"

#include "base/os/interrupt.h"
#include "composite/compositor.h"
#include "render/frame_list.h"
#include "render/motion.h"

namespace parallax {

bool SceneFrames::opaque() const {
  const Curve& alpha = scene_.spec().background.curves[3];
  return alpha.constant() && alpha.at(0) == 255;
}

Motion SceneFrames::motion(int64_t index) const {
  if (index == 0) return {};
  // Counted back, since a loop may have started over in between.
  return motion_between(scene_, time_of(index) - rate().time_of(number(index) - number(index - 1)),
                        time_of(index));
}

void SceneFrames::draw(int64_t first, int frames, const SliceTaker& take) const {
  // Few enough that a slice and the art under it stay in the core's own cache.
  constexpr int kSliceRows = 16;
  std::vector<DrawList> plans;
  for (int i = 0; i < frames; ++i) {
    plans.push_back(frame_draw_list(scene_, time_of(first + i), cache_));
    cache_.paint(plans.back().pages, settings_.painters);
  }
  const Size frame = size();
  Compositor compositor;
  Image rows({frame.width, kSliceRows});
  for (int top = 0; top < frame.height; top += kSliceRows) {
    stop_if_interrupted();
    const Box slice{{0, frame.width}, {top, std::min(top + kSliceRows, frame.height)}};
    const View<Pixel> pixels = rows.view().part(Box::of(slice.size()));
    for (int i = 0; i < frames; ++i) {
      compositor.draw(plans[i].picture, slice, pixels);
      take(i, {top, pixels});
    }
  }
  settings_.on_drawn(frames);
}

}  // namespace parallax
