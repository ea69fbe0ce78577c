// Layers that are never seen.
#include <set>

#include "base/parallel.h"
#include "base/text.h"
#include "jobs/check/rules.h"
#include "paint/texture.h"

namespace parallax {
namespace {

using Sighting = Inspector::Sighting;

bool is_solid(View<const Pixel> pixels) {
  uint8_t alpha = 255;
  for (const Pixel pixel : std::span(pixels.pixels, pixels.row(pixels.size.height))) alpha &= pixel.a;
  return alpha == 255;
}

// Sets `drew` if the layer has any pixel in the frame, hidden or not.
bool shows(const Inspector& inspector, const PreparedLayer& layer, const Instant& instant, bool& drew) {
  LayerProbe own = inspector.draw(instant, [&](const PreparedLayer& other) { return &other == &layer; });
  if (own.box().empty()) return false;
  // Each layer is tried against all the others, which takes too long among very many.
  constexpr size_t kMostLayers = 2000;
  const PreparedScene& scene = inspector.scene();
  if (scene.all_layers().size() > kMostLayers) return true;
  LayerProbe front = inspector.draw(instant, [&](const PreparedLayer& other) {
    const auto placement = inspector.can_hide(other, layer)
                               ? place_layer(scene, other, other.box, instant.camera)
                               : std::nullopt;
    return placement && extent_in_frame(scene, other, *placement).overlaps(own.box().rect());
  });
  for (const Box band : LayerProbe::slices_of(own.box())) {
    const View<const Pixel> over = front.draw(band);
    if (drew && is_solid(over)) continue;
    const View<const Pixel> under = own.draw(band);
    for (int i = 0; i < band.x.size() * band.y.size(); ++i) {
      if (under.pixels[i].a != 0 && over.pixels[i].a != 255) return true;
      drew = drew || under.pixels[i].a != 0;
    }
  }
  return false;
}

bool is_behind_backdrop(const Inspector& inspector, const PreparedLayer& layer, const Instant& instant) {
  LayerProbe front =
      inspector.draw(instant, [&](const PreparedLayer& other) { return inspector.can_hide(other, layer); });
  const std::vector<Box> bands = LayerProbe::slices_of(Box::of(inspector.scene().settings().size));
  // Real skies are often a little translucent in their first and last rows.
  return 10 * std::ranges::count_if(bands, [&](Box band) { return is_solid(front.draw(band)); }) >=
         9 * std::ssize(bands);
}

// Whether the layer repeats, and the camera passes less than one tile of it: a lone cloud may come later.
bool has_more_to_come(const Inspector& inspector, const PreparedLayer& layer,
                      const std::vector<Sighting>& sightings) {
  Rect passed;
  for (const Sighting& sighting : sightings) passed = passed.including(inspector.seen(sighting.placement));
  const Vec2 left = tile_size(*layer.spec, layer.box) - passed.size();
  return (layer.spec->repeat[0] && left.x > 0) || (layer.spec->repeat[1] && left.y > 0);
}

struct Unseen {
  std::string what;
  const char* kind = "invisible";
  bool harmless = false;
};

std::optional<Unseen> why_unseen(const Inspector& inspector, const PreparedLayer& layer) {
  constexpr size_t kTries = 200;
  const bool is_text = std::holds_alternative<Text>(layer.spec->content);
  // Text is often left empty on purpose, by a variable.
  if (is_text && layer.bounds.empty()) return {};
  const auto never = [](const char* why) { return Unseen{fmt::format("is never visible: {}", why)}; };
  std::vector<Sighting> sightings = inspector.sightings(layer);
  if (sightings.empty()) {
    return never(
        R"(its opacity or scale is 0, or the camera has passed it; mend that, or set "visible" to false)");
  }
  std::erase_if(sightings, [&](const Sighting& s) {
    return layer.bands.empty() && !layer.bounds.empty() &&
           extent_in_frame(inspector.scene(), layer, s.placement).empty();
  });
  if (sightings.empty() && is_text) {
    return Unseen{R"(is always outside the frame; mend its "position" or "align")", "text"};
  }
  if (sightings.empty()) return never(R"(it is always outside the frame; mend its "position" or "factor")");

  // The middle first, which is clear of fades; then ever finer.
  bool drew = false;
  const size_t count = sightings.size();
  std::vector<size_t> order{count / 2, 0, count - 1};
  for (size_t parts = 4; parts < 2 * count && order.size() < kTries; parts *= 2) {
    for (size_t i = 1; i < parts; i += 2) order.push_back(count * i / parts);
  }
  if (std::ranges::any_of(order,
                          [&](size_t i) { return shows(inspector, layer, *sightings[i].instant, drew); })) {
    return {};
  }
  if (!drew) {
    Unseen clear = never("all of it that comes into view is clear; mend its colours or its place");
    clear.harmless = has_more_to_come(inspector, layer, sightings);
    return clear;
  }
  Unseen hidden =
      never(R"(the layers after it always hide it; move it later in "layers", which run back to front)");
  // A pack's low clouds may well stay behind its mountains. A backdrop in front of them is a mistake.
  hidden.harmless =
      layer.spec->repeat != Axes{} && !is_behind_backdrop(inspector, layer, *sightings[count / 2].instant);
  return hidden;
}

}  // namespace

std::vector<Finding> find_invisible(const Inspector& inspector, int threads) {
  if (!inspector.complete()) return {};
  const std::vector<const PreparedLayer*>& layers = inspector.drawn();
  std::vector<std::optional<Unseen>> reasons(layers.size());
  parallel_for(threads, std::ssize(layers),
               [&](int64_t i) { reasons[i] = why_unseen(inspector, *layers[i]); });
  std::set<const PreparedLayer*> visited;
  std::map<const PreparedLayer*, int64_t> missed;
  for (size_t i = 0; i < layers.size(); ++i) {
    const PreparedLayer* level = level_of(*layers[i]);
    if (reasons[i]) {
      ++missed[level];
    } else if (level != nullptr) {
      visited.insert(level);
    }
  }
  std::vector<Finding> findings;
  for (size_t i = 0; i < layers.size(); ++i) {
    const std::optional<Unseen>& reason = reasons[i];
    if (!reason) continue;
    const PreparedLayer* level = level_of(*layers[i]);
    if (!visited.contains(level)) {
      findings.push_back(inspector.finding(reason->kind, *layers[i], reason->what));
      findings.back().harmless = reason->harmless;
    } else if (const int64_t count = std::exchange(missed[level], 0); count > 0) {
      findings.push_back(
          inspector.finding("invisible", *level,
                            fmt::format("has {} that the camera never sees, the first at {}",
                                        count_of(count, "layer"), layers[i]->spec->location.text())));
      findings.back().harmless = true;
    }
  }
  return findings;
}

}  // namespace parallax
