#include "layout/prepared_scene.h"

#include <set>

#include "base/parallel.h"
#include "layout/loop.h"
#include "layout/pose.h"
#include "layout/scene_assets.h"
#include "layout/titles.h"

namespace parallax {
namespace {

bool contains(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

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

}  // namespace

PreparedScene::PreparedScene(const std::shared_ptr<const Scene>& scene, const Settings& settings,
                             Assets& assets)
    : PreparedScene(scene, settings, *std::make_unique<SceneAssets>(assets, scene->location)) {}

PreparedScene::PreparedScene(std::shared_ptr<const Scene> scene, const Settings& settings,
                             SceneAssets& preparation)
    : spec_(std::move(scene)), settings_(settings) {
  const Vec2 design = spec_->size.vec();
  scale_ = settings.size.height / design.y;
  const double width = settings.size.width * design.y / settings.size.height;
  const double left = spec_->camera.anchor.at(0).x * (design.x - width);
  view_ = {{left, 0}, {left + width, design.y}};
  if (spec_->loop) {
    loop_ = settings.rate.time_of(std::max<int64_t>(settings.rate.count_in(spec_->duration), 1));
  }

  Problems problems;
  std::vector<PreparedLayer*> layers;
  add_layers(spec_->layers, nullptr, settings.views.solo.empty(), layers);
  all_layers_.assign(layers.begin(), layers.end());
  load_art(layers, preparation, problems);
  resolve_names(problems);
  for (const Shot& shot : spec_->shots) {
    problems.attempt(
        [&] { shots_.push_back(std::make_unique<const PreparedScene>(shot.scene, settings, preparation)); });
    preparation.check_limits();
  }
  problems.raise();

  find_titles(*this, layers);
  const CameraPose resting = resting_camera(*this);
  for (PreparedLayer* layer : layers) {
    const auto placement = place_layer(*this, *layer, layer->box, resting);
    layer->resting_scale = placement ? magnitudes(placement->scale) : Vec2{scale_, scale_};
  }
  if (loop_) notes_ = close_loop(*this, layers, loop_faults_);
  if (!settings.allow_open_loop) {
    for (const LoopFault& fault : loop_faults_) problems.add(fault.message);
    problems.raise();
  }
  for (const auto& shot : shots_) notes_.insert(notes_.end(), shot->notes().begin(), shot->notes().end());
}

void PreparedScene::add_layers(const std::vector<Layer>& specs, PreparedLayer* parent, bool soloed,
                               std::vector<PreparedLayer*>& all) {
  const Views& views = settings_.views;
  std::vector<PreparedLayer>& layers = parent != nullptr ? parent->children : layers_;
  layers.reserve(specs.size());  // Layers point at each other, so they must not move.
  for (const Layer& spec : specs) {
    PreparedLayer& layer = layers.emplace_back(PreparedLayer{&spec, parent});
    all.push_back(&layer);
    if (!spec.name.empty()) named_.emplace(spec.name, &layer);
    const auto* group = std::get_if<LayerGroup>(&spec.content);
    const bool named_solo = contains(views.solo, spec.name);
    layer.shown = (spec.visible || named_solo) && !contains(views.hide, spec.name) &&
                  (soloed || named_solo || group != nullptr) && (parent == nullptr || parent->shown);
    layer.factor = views.flat ? Vec2{1, 1} : spec.factor;
    if (!views.flat && !spec.screen_space) layer.bands = spec.bands;
    layer.band_nudges.resize(layer.bands.size());
    if (group != nullptr) add_layers(group->layers, &layer, soloed || named_solo, all);
  }
}

void PreparedScene::load_art(const std::vector<PreparedLayer*>& layers, SceneAssets& preparation,
                             Problems& problems) const {
  const PaintContext context{preparation, view_};
  std::atomic<size_t> failed = 0;
  std::vector<std::string> failures(layers.size());
  parallel_for(settings_.threads, static_cast<int64_t>(layers.size()), [&](int64_t i) {
    PreparedLayer& layer = *layers[i];
    if (std::holds_alternative<LayerGroup>(layer.spec->content) || failed >= Problems::kMost) return;
    try {
      layer.painter = make_painter(layer.spec->content, context);
      const Appearance appearance = layer.painter({});
      layer.box = appearance.box;
      for (const Part& part : appearance.parts) {
        layer.bounds =
            layer.bounds.including(flipped(part.picture, layer.spec->flip, layer.box)->traits().bounds);
      }
    } catch (const Error& error) {
      failures[i] = error.what();
      ++failed;
    }
    preparation.check_limits();
  });
  for (std::string& failure : failures) {
    if (!failure.empty()) problems.add(std::move(failure));
  }
}

void PreparedScene::resolve_names(Problems& problems) {
  if (const auto& follow = spec_->camera.follow) {
    problems.attempt([&] {
      followed_ = &layer_named(follow->layer, follow->location);
      if (followed_->spec->screen_space || followed_->spec->factor == Vec2{}) {
        follow->location.fail(
            "the camera cannot follow {}, which is fixed to the frame; give it a \"factor\" in the world",
            followed_->spec->title());
      }
    });
  }
  for (const PreparedLayer* layer : all_layers_) {
    for_each_text(layer->spec->content, [&](const Text& text) {
      for (const auto& piece : text.pieces) {
        const auto* readout = std::get_if<Text::Readout>(&piece);
        if (readout != nullptr && readout->kind == Text::Readout::Kind::kOffset) {
          problems.attempt([&] { layer_named(readout->layer, text.location); });
        }
      }
    });
  }
}

const PreparedLayer& PreparedScene::layer_named(const std::string& name,
                                                const SourceLocation& location) const {
  const auto [first, end] = named_.equal_range(name);
  if (first == end) {
    std::set<std::string> names;
    collect_names(spec_->layers, names);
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
