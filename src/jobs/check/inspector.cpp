#include "jobs/check/inspector.h"

#include "base/parallel.h"
#include "layout/shots.h"
#include "layout/style.h"
#include "paint/figures.h"

namespace parallax {
namespace {

// The name of the layer or of its nearest group that has one.
std::string name_of(const PreparedLayer& layer) {
  return layer.spec->name.empty() && layer.parent != nullptr ? name_of(*layer.parent) : layer.spec->name;
}

// Frames of the whole video, each with the time within one scene.
using Times = std::vector<std::pair<int64_t, double>>;

class InspectorLister {
 public:
  InspectorLister(PageCache& pages, int threads) : pages_(pages), threads_(threads) {}

  void add(const PreparedScene& scene, const Times& times, bool complete, const Inspector* outer) {
    std::vector<FrameSample> frames(times.size());
    parallel_for(threads_, std::ssize(times), [&](int64_t i) {
      frames[i] = {times[i].first, camera_at(scene, times[i].second)};
    });
    list_.push_back(std::make_unique<const Inspector>(scene, std::move(frames), complete, pages_, outer));
    if (scene.shots().empty()) return;
    const Inspector* own = list_.back().get();
    std::vector<Times> shot_times(scene.shots().size());
    for (const auto& [frame, time] : times) {
      const ShotMix mix = shots_at(scene, time);
      shot_times[mix.current.index].emplace_back(frame, mix.current.time);
      if (mix.previous) shot_times[mix.previous->index].emplace_back(frame, mix.previous->time);
    }
    for (size_t i = 0; i < shot_times.size(); ++i) {
      const PreparedScene& shot = *scene.shots()[i];
      // A scene in a file of its own has more to it than the shot shows.
      add(shot, shot_times[i], complete && shot.spec().location.file == scene.spec().location.file, own);
    }
  }

  Inspectors take() { return std::move(list_); }

 private:
  PageCache& pages_;
  int threads_;
  Inspectors list_;
};

}  // namespace

Inspectors inspect(const PreparedScene& scene, const std::vector<int64_t>& frames, bool complete,
                   PageCache& pages, int threads) {
  Times times;
  for (const int64_t frame : frames) {
    times.emplace_back(frame, scene.time_after(scene.settings().rate.time_of(frame)));
  }
  InspectorLister lister(pages, threads);
  lister.add(scene, times, complete, nullptr);
  return lister.take();
}

Inspector::Inspector(const PreparedScene& scene, std::vector<FrameSample> frames, bool complete,
                     PageCache& pages, const Inspector* outer)
    : scene_(scene), frames_(std::move(frames)), complete_(complete), pages_(pages), outer_(outer) {
  for (const PreparedLayer* layer : scene.all_layers()) {
    order_.emplace(layer, order_.size());
    if (layer->shown && layer->painter) drawn_.push_back(layer);
  }
}

bool Inspector::contains(const Inspector& other) const {
  return &other == this || (other.outer_ != nullptr && contains(*other.outer_));
}

double Inspector::opacity_of(const PreparedLayer& layer, const FrameSample& frame) const {
  double opacity = 1;
  for (const PreparedLayer* each = &layer; each != nullptr; each = each->parent) {
    opacity *= static_cast<double>(style_at(scene_, *each, frame.camera.time).opacity) / kFullOpacity;
  }
  return opacity;
}

const PreparedLayer* Inspector::rearmost(const FrameSample& frame) const {
  const auto found =
      std::ranges::find_if(drawn_, [&](const PreparedLayer* layer) { return is_on(*layer, frame); });
  return found != drawn_.end() ? *found : nullptr;
}

std::vector<LayerSample> Inspector::samples_of(const PreparedLayer& layer, std::optional<Scroll> band) const {
  std::vector<LayerSample> samples;
  for (const FrameSample& frame : frames_) {
    if (opacity_of(layer, frame) == 0) continue;
    if (const auto placement = place_layer(scene_, layer, layer.box, frame.camera, {band})) {
      samples.push_back({&frame, *placement});
    }
  }
  return samples;
}

Rect Inspector::seen(const Placement& placement) const {
  return bounds_after(viewport(), [&](Vec2 pixel) { return placement.to_layer(pixel); });
}

LayerProbe Inspector::draw(const FrameSample& frame, const LayerFilter& only) const {
  return {scene_, frame.camera.time, pages_, only};
}

bool Inspector::can_hide(const PreparedLayer& front, const PreparedLayer& back) const {
  for (const PreparedLayer* each = &front; each != nullptr; each = each->parent) {
    if (each->spec->blend != Blend::kNormal) return false;
  }
  return order_.at(&front) > order_.at(&back);
}

Finding Inspector::finding(const char* kind, const PreparedLayer& layer, const std::string& what) const {
  return {kind, fmt::format("{}: {} {}", layer.spec->location.text(), layer.spec->title(), what),
          name_of(layer)};
}

Finding Inspector::finding_at(const FrameSample& frame, const char* kind, const PreparedLayer& layer,
                              const std::string& what, const std::string& mend) const {
  const double time = scene_.settings().rate.time_of(frame.number);
  Finding found =
      finding(kind, layer, fmt::format("{} at {:.2f} s (frame {}); {}", what, time, frame.number, mend));
  found.frame = frame.number;
  found.time = time;
  return found;
}

bool is_on(const PreparedLayer& layer, const FrameSample& frame) {
  const double time = frame.camera.time + kSameTime;
  return time >= layer.spec->from && time < layer.spec->until &&
         (layer.parent == nullptr || is_on(*layer.parent, frame));
}

const PreparedLayer* level_of(const PreparedLayer& layer) {
  const PreparedLayer* group = layer.spec->screen_space ? nullptr : layer.parent;
  while (group != nullptr && group->parent != nullptr) group = group->parent;
  return group;
}

std::optional<size_t> first_where(size_t count, size_t tries, const std::function<bool(size_t)>& test) {
  tries = std::min(tries, count);
  size_t low = 0;
  for (size_t i = 0; i < tries; ++i) {
    size_t high = i * (count - 1) / std::max<size_t>(tries - 1, 1);
    if (!test(high)) {
      low = high + 1;
      continue;
    }
    while (low < high) {
      const size_t middle = (low + high) / 2;
      test(middle) ? high = middle : low = middle + 1;
    }
    return high;
  }
  return {};
}

std::vector<Part> shapes_where(const Shapes& shapes, const std::function<bool(const Path&)>& keep) {
  std::vector<Figure> figures;
  for (const Shape& shape : shapes) {
    if (shape.width == 0 && keep(shape.path)) figures.push_back({shape.path, shape.fill});
  }
  return figure_painter(std::move(figures))({}).parts;
}

}  // namespace parallax
