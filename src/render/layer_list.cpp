#include "render/layer_list.h"

#include <algorithm>

#include "layout/pose.h"
#include "layout/style.h"
#include "paint/figures.h"
#include "render/effects.h"
#include "render/joins.h"
#include "render/motion_blur.h"
#include "render/strips.h"

namespace parallax {
namespace {

void append(std::vector<Item>& items, std::vector<Item> more) {
  items.insert(items.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

// Gives items that do not overlap a style, without the cost of a group if they can take it themselves.
std::vector<Item> with_style(std::vector<Item> items, DrawStyle style, bool overlapping) {
  if (style.plain() || items.empty()) return items;
  const auto can_take_it = [&](const Item& item) {
    return item.style.opacity == kFullOpacity && item.style.blend == Blend::kNormal &&
           !(item.style.colors && style.colors);
  };
  if (overlapping || !std::all_of(items.begin(), items.end(), can_take_it)) {
    style.dither =
        std::any_of(items.begin(), items.end(), [](const Item& item) { return item.style.dither; });
    return {group_item(std::move(items), style)};
  }
  for (Item& item : items) {
    item.style = {style.colors ? style.colors : item.style.colors, style.opacity, style.blend,
                  item.style.dither};
  }
  return items;
}

// A red line down the first edge of each tile.
Part tile_edges(const PreparedLayer& layer, const Rect& box) {
  const Vec2 tile = tile_size(*layer.spec, box);
  const Vec2 width = Vec2{2, 2} / layer.resting_scale;
  std::vector<Figure> lines;
  for (const int axis : {0, 1}) {
    Rect line = box.including(Vec2{}).including(tile);
    if (layer.spec->repeat[1 - axis]) line.low[1 - axis] = 0, line.high[1 - axis] = tile[1 - axis];
    line.low[axis] = 0;
    line.high[axis] = layer.spec->pixelate ? 1 : width[axis];
    if (layer.spec->repeat[axis]) lines.push_back({Path::rectangle(line), Fill::solid(Color{255, 0, 0})});
    line.low[axis] = tile[axis] - line.high[axis];
    line.high[axis] = tile[axis];
    if (layer.spec->repeat[axis] && layer.spec->mirror) {
      lines.push_back({Path::rectangle(line), Fill::solid(Color{255, 0, 0})});
    }
  }
  Part part = figure_painter(std::move(lines))({}).parts.front();
  part.picture = flipped(part.picture, layer.spec->flip, box);
  return part;
}

// A layer as it is in one frame.
struct Instance {
  const PreparedLayer& layer;
  const Appearance& appearance;
  bool lap_behind = false;
  // It abuts another layer; see joins.h.
  bool joined = false;
};

class LayerListBuilder {
 public:
  LayerListBuilder(const PreparedScene& scene, double time, Vec2 shift, DrawListBuilder& builder)
      : scene_(scene),
        camera_(camera_at(scene, time)),
        shift_(shift),
        builder_(builder),
        frame_(Box::of(scene.settings().size)),
        window_(window_of(scene, shift)) {
    const double half = scene.spec().shutter_angle / 720 / scene.settings().rate.per_second();
    if (half > 0) shutter_ = {camera_at(scene, time - half), camera_at(scene, time + half)};
  }

  std::vector<Item> items_of(const std::vector<PreparedLayer>& layers, const LayerFilter& only) {
    std::vector<PendingLayer> pending;
    collect(layers, only, pending);
    return joined_items(pending);
  }

 private:
  void collect(const std::vector<PreparedLayer>& layers, const LayerFilter& only,
               std::vector<PendingLayer>& pending) {
    for (const PreparedLayer& layer : layers) {
      if (only && layer.painter && !only(layer)) continue;
      const DrawStyle style = layer.shown ? style_at(scene_, layer, camera_.time) : DrawStyle{.opacity = 0};
      if (style.opacity == 0) continue;
      if (layer.painter) {
        Appearance appearance = layer.painter(moment_at(scene_, scene_.tree(), layer, camera_));
        if (appearance.parts.empty() || !place({layer, appearance}, {}, camera_)) continue;
        PendingLayer& next =
            pending.emplace_back(PendingLayer{extents_of({layer, appearance}), edge_of({layer, appearance})});
        next.items = [this, &layer, style, appearance = std::move(appearance)](bool joined) {
          return layer_items({.layer = layer, .appearance = appearance, .joined = joined}, style);
        };
      } else if (is_isolated(*layer.spec)) {
        pending.push_back({.items = [this, &layer, &only, style](bool) {
          std::vector<Item> items;
          items.push_back(group_item(after_effects(items_of(layer.children, only), layer), style));
          return items;
        }});
      } else {
        collect(layer.children, only, pending);
      }
    }
  }

  std::vector<Extent> extents_of(const Instance& instance) const {
    const PreparedLayer& layer = instance.layer;
    const bool fading = layer.crossfade && crossfade_progress() > 0;
    if (fading || !layer.spec->effects.empty() || !layer.bands.empty()) return {};
    // A blur reaches one and a half radii, and is painted on coarse texels that reach further.
    const Rect edges = edges_of(instance).grown(Vec2{3, 3} * blur_of(instance));
    std::vector<Extent> extents;
    for (size_t i = 0; i < (shutter_ ? 2U : 1U); ++i) {
      const auto placement = place(instance, {}, i == 0 ? camera_ : (*shutter_)[1]);
      if (!placement) return {};
      extents.emplace_back(edges, *placement, frame_.size());
    }
    return extents;
  }

  static double blur_of(const Instance& instance) {
    return instance.layer.spec->blur + std::ranges::max(instance.appearance.parts, {}, &Part::blur).blur;
  }

  // A layer can be joined if its texture can end exactly where it does.
  static PendingLayer::Edge edge_of(const Instance& instance) {
    const Layer& spec = *instance.layer.spec;
    const Picture::Traits& picture = instance.appearance.parts.front().picture->traits();
    const auto starts_at_origin = [&](int axis) {
      return spec.repeat[axis] || edges_of(instance).low[axis] == 0;
    };
    const bool fits = picture.raster || (!spec.pixelate && starts_at_origin(0) && starts_at_origin(1));
    if (!fits || instance.appearance.parts.size() > 1 || spec.blend != Blend::kNormal ||
        blur_of(instance) > 0) {
      return PendingLayer::Edge::kUnjoinable;
    }
    return spec.filter == Filter::kNearest ? PendingLayer::Edge::kSharp : PendingLayer::Edge::kAntialiased;
  }

  std::vector<Item> layer_items(const Instance& instance, const DrawStyle& style) {
    const PreparedLayer& layer = instance.layer;
    const Appearance& appearance = instance.appearance;
    std::vector<Item> items = exposed(instance);
    if (const double progress = layer.crossfade ? crossfade_progress() : 0; progress > 0) {
      Item from = group_item(std::exchange(items, {}), {});
      Item to = group_item(exposed({layer, lap_behind(layer, appearance), true}), {});
      items.push_back(mixed_item(std::get<Group>(std::move(from.what)), std::get<Group>(std::move(to.what)),
                                 progress, hull(from.box, to.box)));
    }
    items = with_style(after_effects(std::move(items), layer), style, appearance.parts.size() > 1);
    if (scene_.settings().views.tile_edges && layer.spec->repeat != Axes{}) {
      append(items, exposed({layer, {appearance.box, {tile_edges(layer, appearance.box)}}}));
    }
    return items;
  }

  std::vector<Item> after_effects(std::vector<Item> items, const PreparedLayer& layer) {
    const Layer& spec = *layer.spec;
    return with_effects(std::move(items), spec.effects, spec.own_time(camera_.time), scene_, window_,
                        builder_);
  }

  // At the end of a lap, a layer that cannot close its loop gives way to a copy that is a lap behind it.
  double crossfade_progress() const {
    const double length = std::min(scene_.spec().loop_crossfade, *scene_.loop());
    return std::min(1 - (*scene_.loop() - camera_.time) / length, 1.0);
  }

  // What that copy shows: the same as the layer, unless it is a clip.
  Appearance lap_behind(const PreparedLayer& layer, const Appearance& now) const {
    if (!std::holds_alternative<Video>(layer.spec->content)) return now;
    return layer.painter({layer.spec->own_time(camera_.time) - *scene_.loop()});
  }

  std::optional<Placement> place(const Instance& instance, const Strip& strip, const CameraPose& camera,
                                 bool snap = true) const {
    auto placement = place_layer(scene_, instance.layer, instance.appearance.box, camera,
                                 {strip.scroll, snap, instance.lap_behind});
    if (placement) placement->origin = placement->origin + shift_;
    return placement;
  }

  // The layer's draws, smeared if it moves while the shutter is open.
  std::vector<Item> exposed(const Instance& instance) {
    const Placement whole = *place(instance, {}, camera_);
    const auto expose = [&](Box region) {
      const std::vector<Strip> strips = strips_of(instance.layer, instance.appearance, whole, region);
      builder_.count_attempts(strips.size() * instance.appearance.parts.size(),
                              instance.layer.spec->location);
      std::vector<Item> items;
      for (const Strip& strip : strips) append(items, strip_items(instance, strip, region));
      return items;
    };
    const LayerSweep sweep = shutter_ ? sweep_of_layer(instance, whole) : LayerSweep();
    if (sweep.still()) return expose(frame_);
    std::vector<Item> items;
    if (Item item = blurred(sweep, frame_, expose); !item.box.empty()) {
      builder_.count_blur(item, instance.layer.spec->location);
      items.push_back(std::move(item));
    }
    return items;
  }

  LayerSweep sweep_of_layer(const Instance& instance, const Placement& whole) const {
    const PreparedLayer& layer = instance.layer;
    const bool opens_early = (*shutter_)[0].time < 0 && !scene_.loop();
    std::vector<Strip> strips = strips_of(layer, instance.appearance, whole, frame_);
    LayerSweep result{.by_rows = whole.turn.y == 0};
    std::vector<size_t> sweep_of_strip;
    for (const Strip& strip : strips) {
      const Shutter shutter{opens_early ? std::nullopt : place(instance, strip, (*shutter_)[0], false),
                            *place(instance, strip, camera_, false),
                            place(instance, strip, (*shutter_)[1], false)};
      const Rect extent = extent_in_frame(scene_, layer, shutter.now);
      const Sweep sweep = sweep_of(shutter, extent.empty() ? frame_.rect() : extent);
      // The rows of a ramp share streaks that differ by too little to see.
      if (result.sweeps.empty() || !looks_alike(sweep, result.sweeps.back())) result.sweeps.push_back(sweep);
      sweep_of_strip.push_back(result.sweeps.size() - 1);
      // Joined layers must be smeared alike, or their streaks would not add up.
      if (instance.joined || reaches_hidden_edge(shutter, sweep, edges_of(instance), window_))
        result.clamp = window_;
    }
    result.index_at = [whole, strips = std::move(strips), sweep_of_strip = std::move(sweep_of_strip),
                       spec = layer.spec,
                       height = tile_size(*layer.spec, instance.appearance.box).y](Vec2 pixel) {
      return sweep_of_strip[strip_at(strips, *spec, height, whole.to_layer(pixel).y)];
    };
    return result;
  }

  // Where the layer ends, in its own pixels.
  static Rect edges_of(const Instance& instance) {
    const Layer& spec = *instance.layer.spec;
    Rect edges;
    for (const Part& part : instance.appearance.parts) {
      edges = edges.including(flipped(part.picture, spec.flip, instance.appearance.box)->traits().bounds);
    }
    for (const int axis : {0, 1}) {
      if (spec.repeat[axis]) {
        edges.low[axis] = -INFINITY, edges.high[axis] = INFINITY;
      } else if (spec.period[axis]) {
        edges.low[axis] = std::max(edges.low[axis], 0.0),
        edges.high[axis] = std::min(edges.high[axis], *spec.period[axis]);
      }
    }
    return edges;
  }

  std::vector<Item> strip_items(const Instance& instance, const Strip& strip, Box region) {
    const PreparedLayer& layer = instance.layer;
    const Appearance& appearance = instance.appearance;
    const Placement placement = *place(instance, strip, camera_);
    std::vector<Item> items;
    std::vector<Item> intervals;
    const std::vector<Part>& parts = appearance.parts;
    for (size_t i = 0; i < parts.size(); ++i) {
      const Part& part = parts[i];
      const bool more_intervals = i + 1 < parts.size() && parts[i + 1].interval > 0;
      const bool added = more_intervals || part.interval > 0;
      const bool dither = part.picture->traits().dithered;
      if (const auto texture = choose_texture(part, *layer.spec, appearance.box, placement.scale,
                                              layer.resting_scale, instance.joined)) {
        builder_.add_draws(*texture, placement, strip.rows, region,
                           {part.colors, kFullOpacity, added ? Blend::kAdd : Blend::kNormal, dither},
                           layer.spec->location, added ? intervals : items);
      }
      if (added && !more_intervals) {
        items.push_back(group_item(std::exchange(intervals, {}), {.dither = dither}));
      }
    }
    return items;
  }

  const PreparedScene& scene_;
  CameraPose camera_;
  // The camera when the shutter opens and when it closes.
  std::optional<std::array<CameraPose, 2>> shutter_;
  Vec2 shift_;
  DrawListBuilder& builder_;
  Box frame_;
  Box window_;
};

}  // namespace

Box window_of(const Viewport& viewport, Vec2 shift) {
  return Box::of(viewport.settings().size).moved(static_cast<int>(shift.x), static_cast<int>(shift.y));
}

std::vector<Item> layer_draws(const PreparedScene& scene, double time, Vec2 shift, DrawListBuilder& builder,
                              const LayerFilter& only) {
  return LayerListBuilder(scene, time, shift, builder).items_of(scene.layers(), only);
}

}  // namespace parallax
