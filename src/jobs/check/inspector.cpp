#include "jobs/check/inspector.h"

#include "paint/figures.h"

namespace parallax {
namespace {

// The name of the layer or of its nearest group that has one.
std::string name_of(const PreparedLayer& layer) {
  return layer.spec->name.empty() && layer.parent != nullptr ? name_of(*layer.parent) : layer.spec->name;
}

}  // namespace

Inspector::Inspector(const PreparedScene& scene, std::vector<Instant> instants, bool complete,
                     PageCache& pages)
    : scene_(scene), instants_(std::move(instants)), complete_(complete), pages_(pages) {
  for (const PreparedLayer* layer : scene.all_layers()) {
    order_.emplace(layer, order_.size());
    if (layer->shown && layer->painter) drawn_.push_back(layer);
  }
}

std::vector<Inspector::Sighting> Inspector::sightings(const PreparedLayer& layer,
                                                      std::optional<Scroll> band) const {
  std::vector<Sighting> found;
  for (const Instant& instant : instants_) {
    const PreparedLayer* faded = &layer;
    while (faded != nullptr && faded->spec->opacity.at(instant.camera.time) > 0) faded = faded->parent;
    if (faded != nullptr) continue;
    if (const auto placement = place_layer(scene_, layer, layer.box, instant.camera, {band})) {
      found.push_back({&instant, *placement});
    }
  }
  return found;
}

Rect Inspector::seen(const Placement& placement) const {
  return bounds_after(frame(), [&](Vec2 pixel) { return placement.to_layer(pixel); });
}

LayerProbe Inspector::draw(const Instant& instant, const LayerFilter& only) const {
  return {scene_, instant.camera.time, pages_, only};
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

Finding Inspector::finding_at(const Instant& instant, const char* kind, const PreparedLayer& layer,
                              const std::string& what, const std::string& mend) const {
  const double time = scene_.settings().rate.time_of(instant.frame);
  Finding found =
      finding(kind, layer, fmt::format("{} at {:.2f} s (frame {}); {}", what, time, instant.frame, mend));
  found.frame = instant.frame;
  found.time = time;
  return found;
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
