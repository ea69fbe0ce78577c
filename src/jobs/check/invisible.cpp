// Layers that are never seen.
#include <set>

#include "base/parallel.h"
#include "base/text.h"
#include "jobs/check/rules.h"
#include "paint/texture.h"

namespace parallax {
namespace {

bool is_solid(View<const Pixel> pixels) {
  uint8_t alpha = 255;
  for (const Pixel pixel : std::span(pixels.pixels, pixels.row(pixels.size.height))) alpha &= pixel.a;
  return alpha == 255;
}

// Sets `drew` if the layer has any pixel in the frame, hidden or not.
bool shows(const Inspector& inspector, const PreparedLayer& layer, const FrameSample& frame, bool& drew) {
  LayerProbe own = inspector.draw(frame, [&](const PreparedLayer& other) { return &other == &layer; });
  if (own.box().empty()) return false;
  // Each layer is tried against all the others, which takes too long among very many.
  constexpr size_t kMostLayers = 2000;
  const PreparedScene& scene = inspector.scene();
  if (scene.all_layers().size() > kMostLayers) return true;
  LayerProbe front = inspector.draw(frame, [&](const PreparedLayer& other) {
    const auto placement =
        inspector.can_hide(other, layer) ? place_layer(scene, other, other.box, frame.camera) : std::nullopt;
    return placement && extent_in_frame(scene, other, *placement).overlaps(own.box().rect());
  });
  for (const Box slice : slices_of(own.box())) {
    const View<const Pixel> over = front.draw(slice);
    if (drew && is_solid(over)) continue;
    const View<const Pixel> under = own.draw(slice);
    for (int i = 0; i < slice.x.size() * slice.y.size(); ++i) {
      if (under.pixels[i].a != 0 && over.pixels[i].a != 255) return true;
      drew = drew || under.pixels[i].a != 0;
    }
  }
  return false;
}

bool is_behind_backdrop(const Inspector& inspector, const PreparedLayer& layer, const FrameSample& frame) {
  LayerProbe front =
      inspector.draw(frame, [&](const PreparedLayer& other) { return inspector.can_hide(other, layer); });
  const std::vector<Box> slices = slices_of(Box::of(inspector.scene().settings().size));
  // Real skies are often a little translucent in their first and last rows.
  return 10 * std::ranges::count_if(slices, [&](Box slice) { return is_solid(front.draw(slice)); }) >=
         9 * std::ssize(slices);
}

// Whether the layer repeats, and the camera passes less than one tile of it: a lone cloud may come later.
bool has_more_to_come(const Inspector& inspector, const PreparedLayer& layer,
                      const std::vector<LayerSample>& samples) {
  Rect passed;
  for (const LayerSample& sample : samples) passed = passed.including(inspector.seen(sample.placement));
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
  const bool is_text = shows_text(layer);
  // Text is often left empty on purpose, by a variable.
  if (is_text && layer.bounds.empty()) return {};
  const auto never = [](const char* why) { return Unseen{fmt::format("is never visible: {}", why)}; };
  std::vector<LayerSample> samples = inspector.samples_of(layer);
  if (samples.empty()) {
    return never(
        R"(its opacity or scale is 0, or the camera has passed it; mend that, or set "visible" to false)");
  }
  std::erase_if(samples, [&](const LayerSample& s) {
    return layer.bands.empty() && !layer.bounds.empty() &&
           extent_in_frame(inspector.scene(), layer, s.placement).empty();
  });
  if (samples.empty() && is_text) {
    return Unseen{R"(is always outside the frame; mend its "position" or "align")", "text"};
  }
  if (samples.empty()) return never(R"(it is always outside the frame; mend its "position" or "factor")");

  // The middle first, which is clear of fades; then ever finer.
  bool drew = false;
  const size_t count = samples.size();
  std::vector<size_t> order{count / 2, 0, count - 1};
  for (size_t parts = 4; parts < 2 * count && order.size() < kTries; parts *= 2) {
    for (size_t i = 1; i < parts; i += 2) order.push_back(count * i / parts);
  }
  if (std::ranges::any_of(order,
                          [&](size_t i) { return shows(inspector, layer, *samples[i].frame, drew); })) {
    return {};
  }
  if (!drew) {
    Unseen clear = never("all of it that comes into view is clear; mend its colours or its place");
    clear.harmless = has_more_to_come(inspector, layer, samples);
    return clear;
  }
  Unseen hidden =
      never(R"(the layers after it always hide it; move it later in "layers", which run back to front)");
  // A pack's low clouds may well stay behind its mountains. A backdrop in front of them is a mistake.
  hidden.harmless =
      layer.spec->repeat != Axes{} && !is_behind_backdrop(inspector, layer, *samples[count / 2].frame);
  return hidden;
}

// Whether a layer's or a group's `from` and `until` leave it no frame. Where only some frames are known, it
// must start after its scene has ended.
bool is_never_on(const Inspector& inspector, const PreparedLayer& layer) {
  return (inspector.complete() || layer.spec->from >= inspector.scene().spec().duration) &&
         std::ranges::none_of(inspector.frames(),
                              [&](const FrameSample& frame) { return is_on(layer, frame); });
}

// A group answers for its layers.
std::vector<Finding> find_mistimed(const Inspector& inspector, const std::vector<PreparedLayer>& layers) {
  std::vector<Finding> findings;
  for (const PreparedLayer& layer : layers) {
    const Layer& spec = *layer.spec;
    if (!layer.shown) continue;
    if (!is_never_on(inspector, layer)) {
      std::ranges::move(find_mistimed(inspector, layer.children), std::back_inserter(findings));
      continue;
    }
    const auto [first, last] = std::ranges::minmax(
        inspector.frames(), {}, [](const FrameSample& frame) { return frame.camera.time; });
    const std::string why =
        spec.from > last.camera.time
            ? fmt::format(R"(its "from" is at {:g} s, after the last frame at {:.2f} s)", spec.from,
                          last.camera.time)
        : spec.until <= first.camera.time
            ? fmt::format(R"(its "until" is at {:g} s, and the first frame at {:.2f} s)", spec.until,
                          first.camera.time)
            : fmt::format(R"(no frame{} lies between its "from" at {:g} s and its "until" at {:g} s)",
                          layer.parent != nullptr ? " of its group" : "", spec.from, spec.until);
    findings.push_back(inspector.finding(
        "invisible", layer, fmt::format(R"(never shows: {}; mend that, or set "visible" to false)", why)));
  }
  return findings;
}

}  // namespace

std::vector<Finding> find_invisible(const Inspector& inspector, int threads) {
  std::vector<Finding> findings = find_mistimed(inspector, inspector.scene().layers());
  if (!inspector.complete()) return findings;
  std::vector<const PreparedLayer*> layers = inspector.drawn();
  std::erase_if(layers, [&](const PreparedLayer* layer) { return is_never_on(inspector, *layer); });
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
