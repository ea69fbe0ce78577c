#include "jobs/diff/changed_layers.h"

#include "base/parallel.h"
#include "layout/pose.h"
#include "layout/style.h"
#include "render/frame_list.h"
#include "render/layer_probe.h"

namespace parallax {
namespace {

// A part of one frame at which to look, with the time within the prepared scene that is looked at.
struct Glance {
  int64_t frame = 0;
  double time = 0;
  Box box;
};

// What a layer, a group or a shot draws over all glances. Parts are known by what they are, not where.
struct Print {
  // Those of one identity may be the same thing in both scenes.
  std::string identity;
  std::string name;
  std::string input;
  // Zero if it draws nothing.
  Digest drawn;
  std::vector<Print> children;
};

Digest combined(const std::vector<Print>& prints) {
  Digest all;
  for (const Print& print : prints) {
    if (print.drawn != Digest()) all = key_of(all, print.drawn);
  }
  return all;
}

Digest pixels_of(const PreparedScene& scene, const PreparedLayer& layer, const std::vector<Glance>& glances,
                 PageCache& cache) {
  Digest drawn;
  for (const Glance& glance : glances) {
    LayerProbe alone(scene, glance.time, cache, [&](const PreparedLayer& other) { return &other == &layer; });
    for (const Box slice : LayerProbe::slices_of(glance.box)) {
      if (intersect(slice, alone.box()).empty()) continue;
      const View<const Pixel> pixels = alone.draw(slice);
      const std::string_view bytes(reinterpret_cast<const char*>(pixels.pixels),
                                   sizeof(Pixel) * slice.x.size() * slice.y.size());
      if (bytes.find_first_not_of('\0') != bytes.npos) {
        drawn = key_of(drawn, glance.frame, slice.y.begin, digest_of(bytes));
      }
    }
  }
  // Over nothing, every blend mode gives the same picture.
  for (const PreparedLayer* each = &layer; each != nullptr && drawn != Digest(); each = each->parent) {
    if (each->spec->blend != Blend::kNormal) drawn = key_of(drawn, each->spec->blend);
  }
  return drawn;
}

class LayerHasher {
 public:
  LayerHasher(PageCache& cache, int threads) : cache_(cache), threads_(threads) {}

  // `where` is such as " in shot 2".
  std::vector<Print> of_scene(const PreparedScene& scene, const std::vector<Glance>& glances,
                              const std::string& where) const {
    Digest background;
    Digest camera;
    for (const Glance& glance : glances) {
      const CameraPose pose = camera_at(scene, glance.time);
      background = key_of(background, to_pixel(scene.spec().background.at(glance.time)));
      camera = key_of(camera, pose.position.x, pose.position.y, pose.zoom, pose.dolly, pose.turn.x,
                      pose.turn.y, pose.anchor.x, pose.anchor.y);
    }
    std::vector<Print> prints{{"background", "", "the background" + where, background},
                              {"camera", "", "the camera" + where, camera}};
    for (size_t i = 0; i < scene.shots().size(); ++i) prints.push_back(of_shot(scene, i, glances, where));
    std::ranges::move(of_layers(scene, scene.layers(), glances, where, threads_), std::back_inserter(prints));
    return prints;
  }

 private:
  Print of_shot(const PreparedScene& scene, size_t index, const std::vector<Glance>& glances,
                const std::string& where) const {
    const Transition& transition = scene.spec().shots[index].transition;
    std::vector<Glance> own;
    Digest timing;
    for (const Glance& glance : glances) {
      const ShotMix edit = shots_at(scene, glance.time);
      // A transition may move the shot, so all of it is looked at.
      const Box box = edit.progress < 1 ? Box::of(scene.settings().size) : glance.box;
      for (const std::optional<ShotTime>& shown : {std::optional(edit.current), edit.previous}) {
        if (!shown || shown->index != index) continue;
        own.push_back({glance.frame, shown->time, box});
        timing = key_of(timing, glance.frame, shown->time, edit.progress);
      }
      if (edit.current.index == index && edit.progress < 1) {
        timing = key_of(timing, transition.kind, to_pixel(transition.color), transition.direction.x,
                        transition.direction.y, transition.centre.x, transition.centre.y);
      }
    }
    Print shot{"shot", "", fmt::format("shot {}{}", index + 1, where)};
    if (own.empty()) return shot;
    shot.children = of_scene(*scene.shots()[index], own, " in " + shot.input);
    shot.children.push_back({"timing", "", "the timing or transition of " + shot.input, timing});
    shot.drawn = combined(shot.children);
    return shot;
  }

  std::vector<Print> of_layers(const PreparedScene& scene, const std::vector<PreparedLayer>& layers,
                               const std::vector<Glance>& glances, const std::string& where,
                               int threads) const {
    std::vector<Print> prints(layers.size());
    parallel_for(threads, std::ssize(layers), [&](int64_t i) {
      const PreparedLayer& layer = layers[i];
      const Layer& spec = *layer.spec;
      const std::string noun = layer.painter ? "layer" : "group";
      Print& print = prints[i];
      print.name = spec.name;
      print.identity =
          spec.name.empty() ? fmt::format("content {}", spec.content.index()) : "named " + spec.name;
      print.input = spec.name.empty() ? fmt::format("the {} at {}", noun, spec.location.text())
                                      : fmt::format("{} \"{}\"", noun, spec.name);
      print.input += where;
      print.children = of_layers(scene, layer.children, glances, " in " + print.input, 1);
      print.drawn = layer.painter ? pixels_of(scene, layer, glances, cache_) : combined(print.children);
    });
    return prints;
  }

  PageCache& cache_;
  int threads_;
};

// For each new print, the index of the old one that it is, if any. The surest matches are made first.
std::vector<std::optional<size_t>> match(const std::vector<Print>& before, const std::vector<Print>& after) {
  std::vector<std::optional<size_t>> partners(after.size());
  std::vector<bool> taken(before.size());
  const auto pair_up = [&](const std::function<bool(const Print&, const Print&)>& same) {
    for (size_t i = 0; i < after.size(); ++i) {
      for (size_t k = 0; k < before.size() && !partners[i]; ++k) {
        if (!taken[k] && same(before[k], after[i])) partners[i] = k, taken[k] = true;
      }
    }
  };
  pair_up([](const Print& a, const Print& b) { return a.identity == b.identity && a.drawn == b.drawn; });
  pair_up([](const Print& a, const Print& b) { return a.identity == b.identity && !a.name.empty(); });
  pair_up([](const Print& a, const Print& b) { return a.drawn == b.drawn && a.drawn != Digest(); });
  pair_up([](const Print& a, const Print& b) { return a.identity == b.identity; });
  return partners;
}

void list_changes(const std::vector<Print>& before, const std::vector<Print>& after,
                  std::vector<LayerChange>& changes) {
  const auto partners = match(before, after);
  std::vector<bool> kept(before.size());
  std::optional<size_t> previous;
  for (size_t i = 0; i < after.size(); ++i) {
    const Print& now = after[i];
    const auto note = [&](const char* change) { changes.push_back({now.name, now.input, change}); };
    if (!partners[i]) {
      if (now.drawn != Digest()) note("added");
      continue;
    }
    const Print& was = before[*partners[i]];
    kept[*partners[i]] = true;
    const bool inside = !now.children.empty() && was.drawn != Digest() && now.drawn != Digest();
    if (was.drawn != now.drawn && inside) list_changes(was.children, now.children, changes);
    if (was.drawn != now.drawn && !inside) note("changed");
    if (now.drawn == Digest()) continue;
    if (previous > partners[i]) note("reordered");
    previous = partners[i];
  }
  for (size_t k = 0; k < before.size(); ++k) {
    if (!kept[k] && before[k].drawn != Digest()) {
      changes.push_back({before[k].name, before[k].input, "removed"});
    }
  }
}

}  // namespace

std::vector<LayerChange> changed_layers(const LoadedScene& expected, const LoadedScene& actual,
                                        const std::vector<FrameDifference>& frames, int threads) {
  const auto prints_of = [&](const LoadedScene& loaded) {
    std::vector<Glance> glances;
    for (const FrameDifference& frame : frames) {
      if (frame.kind == FrameDifference::Kind::kPixels && !frame.box.empty()) {
        glances.push_back({frame.number,
                           loaded.prepared().time_after(loaded.spec().rate.time_of(frame.number)),
                           frame.box});
      }
    }
    return glances.empty() ? std::vector<Print>()
                           : LayerHasher(loaded.pages(), threads).of_scene(loaded.prepared(), glances, "");
  };
  std::vector<LayerChange> changes;
  list_changes(prints_of(expected), prints_of(actual), changes);
  return changes;
}

}  // namespace parallax
