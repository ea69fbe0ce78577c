#include "jobs/diff/changed_layers.h"

#include "base/parallel.h"
#include "layout/pose.h"
#include "layout/style.h"
#include "render/frame_list.h"
#include "render/layer_probe.h"

namespace parallax {
namespace {

// A part of one frame to examine, and its time in the scene or shot that is examined.
struct Region {
  int64_t frame = 0;
  double time = 0;
  Box box;
};

// The hash of what a layer, a group or a shot draws in all the regions, and those of its parts.
struct HashNode {
  // Those of one identity may be the same thing in both scenes.
  std::string identity;
  std::string name;
  std::string subject;
  // Zero if it draws nothing.
  Digest drawn;
  std::vector<HashNode> children;
};

Digest combined(const std::vector<HashNode>& nodes) {
  Digest all;
  for (const HashNode& node : nodes) {
    if (node.drawn != Digest()) all = key_of(all, node.drawn);
  }
  return all;
}

Digest pixels_of(const PreparedScene& scene, const PreparedLayer& layer, const std::vector<Region>& regions,
                 PageCache& cache) {
  Digest drawn;
  for (const Region& region : regions) {
    LayerProbe alone(scene, region.time, cache, [&](const PreparedLayer& other) { return &other == &layer; });
    for (const Box slice : slices_of(region.box)) {
      if (intersect(slice, alone.box()).empty()) continue;
      const View<const Pixel> pixels = alone.draw(slice);
      const std::string_view bytes(reinterpret_cast<const char*>(pixels.pixels),
                                   sizeof(Pixel) * slice.x.size() * slice.y.size());
      if (bytes.find_first_not_of('\0') != bytes.npos) {
        drawn = key_of(drawn, region.frame, slice.y.begin, digest_of(bytes));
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
  std::vector<HashNode> of_scene(const PreparedScene& scene, const std::vector<Region>& regions,
                                 const std::string& where) const {
    Digest background;
    Digest camera;
    Digest effects;
    for (const Region& region : regions) {
      const CameraPose pose = camera_at(scene, region.time);
      background = key_of(background, to_pixel(scene.spec().background.at(region.time)));
      camera = key_of(camera, pose.position.x, pose.position.y, pose.zoom, pose.dolly, pose.turn.x,
                      pose.turn.y, pose.anchor.x, pose.anchor.y);
      for (const EffectSpec& effect : scene.spec().effects) {
        effects = key_of(effects, effect.kind, bytes_of(effect.values_at(region.time, 1)));
      }
    }
    std::vector<HashNode> nodes{{"background", "", "the background" + where, background},
                                {"camera", "", "the camera" + where, camera},
                                {"effects", "", "the scene's effects" + where, effects}};
    for (size_t i = 0; i < scene.shots().size(); ++i) nodes.push_back(of_shot(scene, i, regions, where));
    std::ranges::move(of_layers(scene, scene.layers(), regions, where, threads_), std::back_inserter(nodes));
    return nodes;
  }

 private:
  HashNode of_shot(const PreparedScene& scene, size_t index, const std::vector<Region>& regions,
                   const std::string& where) const {
    const Transition& transition = scene.spec().shots[index].transition;
    std::vector<Region> own;
    Digest timing;
    for (const Region& region : regions) {
      const ShotMix mix = shots_at(scene, region.time);
      // A transition may move the shot, so all of it is looked at.
      const Box box = mix.progress < 1 ? Box::of(scene.settings().size) : region.box;
      for (const std::optional<ShotTime>& shown : {std::optional(mix.current), mix.previous}) {
        if (!shown || shown->index != index) continue;
        own.push_back({region.frame, shown->time, box});
        timing = key_of(timing, region.frame, shown->time, mix.progress);
      }
      if (mix.current.index == index && mix.progress < 1) {
        timing = key_of(timing, transition.kind, to_pixel(transition.color), transition.direction.x,
                        transition.direction.y, transition.centre.x, transition.centre.y);
      }
    }
    HashNode shot{"shot", "", fmt::format("shot {}{}", index + 1, where)};
    if (own.empty()) return shot;
    shot.children = of_scene(*scene.shots()[index], own, " in " + shot.subject);
    shot.children.push_back({"timing", "", "the timing or transition of " + shot.subject, timing});
    shot.drawn = combined(shot.children);
    return shot;
  }

  std::vector<HashNode> of_layers(const PreparedScene& scene, const std::vector<PreparedLayer>& layers,
                                  const std::vector<Region>& regions, const std::string& where,
                                  int threads) const {
    std::vector<HashNode> nodes(layers.size());
    parallel_for(threads, std::ssize(layers), [&](int64_t i) {
      const PreparedLayer& layer = layers[i];
      const Layer& spec = *layer.spec;
      const std::string noun = layer.painter ? "layer" : "group";
      HashNode& node = nodes[i];
      node.name = spec.name;
      node.identity =
          spec.name.empty() ? fmt::format("content {}", spec.content.index()) : "named " + spec.name;
      node.subject = spec.name.empty() ? fmt::format("the {} at {}", noun, spec.location.text())
                                       : fmt::format("{} \"{}\"", noun, spec.name);
      node.subject += where;
      node.children = of_layers(scene, layer.children, regions, " in " + node.subject, 1);
      node.drawn = layer.painter ? pixels_of(scene, layer, regions, cache_) : combined(node.children);
    });
    return nodes;
  }

  PageCache& cache_;
  int threads_;
};

// For each new node, the index of the old one that it is, if any. The surest matches are made first.
std::vector<std::optional<size_t>> match(const std::vector<HashNode>& before,
                                         const std::vector<HashNode>& after) {
  std::vector<std::optional<size_t>> partners(after.size());
  std::vector<bool> taken(before.size());
  const auto pair_up = [&](const std::function<bool(const HashNode&, const HashNode&)>& same) {
    for (size_t i = 0; i < after.size(); ++i) {
      for (size_t k = 0; k < before.size() && !partners[i]; ++k) {
        if (!taken[k] && same(before[k], after[i])) partners[i] = k, taken[k] = true;
      }
    }
  };
  pair_up(
      [](const HashNode& a, const HashNode& b) { return a.identity == b.identity && a.drawn == b.drawn; });
  pair_up([](const HashNode& a, const HashNode& b) { return a.identity == b.identity && !a.name.empty(); });
  pair_up([](const HashNode& a, const HashNode& b) { return a.drawn == b.drawn && a.drawn != Digest(); });
  pair_up([](const HashNode& a, const HashNode& b) { return a.identity == b.identity; });
  return partners;
}

void list_changes(const std::vector<HashNode>& before, const std::vector<HashNode>& after,
                  std::vector<LayerChange>& changes) {
  const auto partners = match(before, after);
  std::vector<bool> kept(before.size());
  std::optional<size_t> previous;
  for (size_t i = 0; i < after.size(); ++i) {
    const HashNode& now = after[i];
    const auto note = [&](const char* change) { changes.push_back({now.name, now.subject, change}); };
    if (!partners[i]) {
      if (now.drawn != Digest()) note("added");
      continue;
    }
    const HashNode& was = before[*partners[i]];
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
      changes.push_back({before[k].name, before[k].subject, "removed"});
    }
  }
}

}  // namespace

std::vector<LayerChange> changed_layers(const LoadedScene& expected, const LoadedScene& actual,
                                        const std::vector<FrameDifference>& frames, int threads) {
  const auto hashes_of = [&](const LoadedScene& loaded) {
    std::vector<Region> regions;
    for (const FrameDifference& frame : frames) {
      if (frame.kind == FrameDifference::Kind::kPixels && !frame.box.empty()) {
        const double time = loaded.prepared().time_after(loaded.spec().rate.time_of(frame.number));
        regions.push_back({frame.number, time, frame.box});
      }
    }
    return regions.empty() ? std::vector<HashNode>()
                           : LayerHasher(loaded.pages(), threads).of_scene(loaded.prepared(), regions, "");
  };
  std::vector<LayerChange> changes;
  list_changes(hashes_of(expected), hashes_of(actual), changes);
  return changes;
}

}  // namespace parallax
