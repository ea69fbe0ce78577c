#include "layout/layer_tree.h"

#include <atomic>
#include <set>

#include "base/limits.h"
#include "base/parallel.h"
#include "layout/scene_assets.h"
#include "layout/stack.h"

namespace parallax {
namespace {

void collect_names(const std::vector<Layer>& specs, std::set<std::string>& names) {
  for (const Layer& spec : specs) {
    if (!spec.name.empty()) names.insert(spec.name);
    if (const auto* group = std::get_if<LayerGroup>(&spec.content)) collect_names(group->layers, names);
  }
}

void collect_names(const Scene& scene, std::set<std::string>& names) {
  collect_names(scene.layers, names);
  for (const Shot& shot : scene.shots) collect_names(*shot.scene, names);
}

void for_each_text(const Content& content, const std::function<void(const Text&)>& visit) {
  if (const auto* text = std::get_if<Text>(&content)) visit(*text);
  if (const auto* scatter = std::get_if<std::shared_ptr<const Scatter>>(&content)) {
    for (const Scatter::Item& item : (*scatter)->items) for_each_text(item.content, visit);
  }
}

void load_art(std::span<PreparedLayer* const> layers, const Viewport& viewport, SceneAssets& assets,
              Problems& problems) {
  const PaintContext context{assets, viewport.view()};
  std::atomic<size_t> failed = 0;
  std::vector<std::string> failures(layers.size());
  parallel_for(viewport.settings().threads, static_cast<int64_t>(layers.size()), [&](int64_t i) {
    PreparedLayer& layer = *layers[i];
    if (std::holds_alternative<LayerGroup>(layer.spec->content) || failed >= Problems::kMost) return;
    try {
      assets.add_points(load_content(layer, context));
    } catch (const LimitError& error) {
      // Trying the other layers could take as long again for each.
      throw LimitError(fmt::format("{}: {}", layer.spec->location.text(), error.what()));
    } catch (const Error& error) {
      failures[i] = error.what();
      ++failed;
    }
    assets.check_limits();
  });
  for (std::string& failure : failures) {
    if (!failure.empty()) problems.add(std::move(failure));
  }
}

}  // namespace

int64_t load_content(PreparedLayer& layer, const PaintContext& context) {
  layer.painter = make_painter(layer.spec->content, context);
  Appearance appearance = layer.painter({});
  if (appearance.fullest_at != 0) appearance = layer.painter({.time = appearance.fullest_at});
  layer.box = appearance.box;
  layer.bounds = flipped(appearance.bounds(), layer.spec->flip, layer.box);
  int64_t points = 0;
  // Text that is being revealed has all its letters only at the end.
  const Appearance whole = appearance.reach.empty() ? appearance : layer.painter({.time = limits::kSeconds});
  for (const Part& part : whole.parts) points += part.picture->traits().points;
  return points;
}

LayerTree::LayerTree(const Viewport& viewport, SceneAssets& assets, Problems& problems) {
  const Views& views = viewport.settings().views;
  add(viewport.spec().layers, nullptr, views, false);
  load_art(all_, viewport, assets, problems);
  for (PreparedLayer& layer : roots_) lay_out_stacks(layer, viewport.view());
  resolve_names(viewport.spec(), problems);
}

void LayerTree::add(const std::vector<Layer>& specs, PreparedLayer* parent, const Views& views, bool soloed) {
  std::vector<PreparedLayer>& layers = parent != nullptr ? parent->children : roots_;
  layers.reserve(specs.size());  // Layers point at each other, so they must not move.
  for (const Layer& spec : specs) {
    PreparedLayer& layer = layers.emplace_back(PreparedLayer{&spec, parent});
    all_.push_back(&layer);
    if (!spec.name.empty()) named_.emplace(spec.name, &layer);
    const auto* group = std::get_if<LayerGroup>(&spec.content);
    layer.shown = views.shows(spec, soloed) && (parent == nullptr || parent->shown);
    layer.factor = views.flat ? Vec2{1, 1} : spec.factor;
    if (!views.flat && !spec.screen_space) layer.bands = spec.bands;
    layer.band_nudges.resize(layer.bands.size());
    if (group != nullptr) add(group->layers, &layer, views, soloed || views.solos(spec));
  }
}

void LayerTree::resolve_names(const Scene& scene, Problems& problems) {
  if (const auto& follow = scene.camera.follow) {
    problems.attempt([&] {
      followed_ = &named(follow->layer, follow->location);
      if (followed_->spec->screen_space || followed_->spec->factor == Vec2{}) {
        follow->location.fail(
            "the camera cannot follow {}, which is fixed to the frame; give it a \"factor\" in the world",
            followed_->spec->title());
      }
    });
  }
  for (const PreparedLayer* layer : all_) {
    for_each_text(layer->spec->content, [&](const Text& text) {
      for (const auto& piece : text.pieces) {
        const auto* readout = std::get_if<Text::Readout>(&piece);
        if (readout != nullptr && readout->kind == Text::Readout::Kind::kOffset) {
          problems.attempt([&] { named(readout->layer, text.location); });
        }
      }
    });
  }
}

const PreparedLayer& LayerTree::named(const std::string& name, const SourceLocation& location) const {
  const auto [first, end] = named_.equal_range(name);
  if (first == end) {
    std::set<std::string> names;
    for (const auto& entry : named_) names.emplace(entry.first);
    location.fail("no layer is named \"{}\"; {}", name, suggest(name, {names.begin(), names.end()}));
  }
  if (std::next(first) != end) {
    location.fail("several layers are named \"{}\"; rename all but one", name);
  }
  return *first->second;
}

void check_view_names(const Scene& scene, const Views& views) {
  std::set<std::string> names;
  collect_names(scene, names);
  for (const auto* list : {&views.solo, &views.hide}) {
    for (const std::string& name : *list) {
      if (names.contains(name)) continue;
      fail("{}: no layer is named \"{}\"; {}", scene.location.file->path.string(), name,
           suggest(name, {names.begin(), names.end()}));
    }
  }
}

}  // namespace parallax
