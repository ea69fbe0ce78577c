#include "render/scene_frames.h"

#include "base/os/interrupt.h"
#include "base/overloaded.h"
#include "composite/compositor.h"
#include "render/frame_list.h"
#include "render/motion.h"

namespace parallax {
namespace {

size_t copied_bytes(const Group& group) {
  size_t bytes = 0;
  for (const Item& item : group.items) {
    std::visit(
        Overloaded{[&](const Copy&) { bytes += sizeof(Pixel) * item.box.x.size() * item.box.y.size(); },
                   [&](const Group& inner) { bytes += copied_bytes(inner); },
                   [&](const Average& average) {
                     for (const Group& source : average.sources) bytes += copied_bytes(source);
                   },
                   [](const auto&) {}},
        item.what);
  }
  return bytes;
}

// Surfaces and footage are kept until their frame is finished, so no more frames are started beside one that
// has much of them.
bool holds_much(const DrawList& list) {
  constexpr size_t kMostFootageBytes = size_t{1} << 20;
  size_t footage_bytes = copied_bytes(list.picture);
  for (const auto& page : list.pages) footage_bytes += page->footage() ? page->bytes() : 0;
  return list.has_surfaces || footage_bytes > kMostFootageBytes;
}

}  // namespace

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
  Compositor compositor;
  Image rows({size().width, kSliceRows});
  std::vector<DrawList> lists;
  for (int done = 0; done < frames; done += static_cast<int>(lists.size())) {
    lists.clear();
    while (done + std::ssize(lists) < frames && (lists.empty() || !holds_much(lists.back()))) {
      lists.push_back(frame_draw_list(scene_, time_of(first + done + std::ssize(lists)), cache_));
      cache_.paint(lists.back().pages, settings_.painters);
    }
    for (const Box slice : slices_of(Box::of(size()))) {
      stop_if_interrupted();
      const View<Pixel> pixels = rows.view().part(Box::of(slice.size()));
      for (int i = 0; i < std::ssize(lists); ++i) {
        compositor.draw(lists[i].picture, slice, pixels);
        take(done + i, {slice.y.begin, pixels});
      }
    }
  }
  settings_.on_drawn(frames);
}

}  // namespace parallax
