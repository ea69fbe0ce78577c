#include "render/layer_list.h"

#include "base/limits.h"
#include "layout/pose.h"
#include "layout/style.h"
#include "paint/figures.h"
#include "render/motion_blur.h"

namespace parallax {
namespace {

void append(std::vector<Item>& items, std::vector<Item> more) {
  items.insert(items.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

// Gives items that do not overlap a look, without the cost of a group if they can take it themselves.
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

// Rows of a layer that move as one.
struct Strip {
  std::optional<DrawListBuilder::Rows> rows;
  std::optional<Scroll> scroll;
};

class LayerListBuilder {
 public:
  LayerListBuilder(const PreparedScene& scene, double time, Vec2 shift, DrawListBuilder& builder)
      : scene_(scene),
        camera_(camera_at(scene, time)),
        moment_(moment_at(scene, camera_)),
        shift_(shift),
        builder_(builder),
        frame_(Box::of(scene.settings().size)) {
    const double half = scene.spec().shutter_angle / 720 / scene.settings().rate.per_second();
    if (half > 0) shutter_ = {camera_at(scene, time - half), camera_at(scene, time + half)};
  }

  std::vector<Item> plan(const std::vector<PreparedLayer>& layers, const LayerFilter& only) {
    std::vector<Item> items;
    for (const PreparedLayer& layer : layers) {
      if (only && layer.painter && !only(layer)) continue;
      const DrawStyle style = layer.shown ? style_at(scene_, layer, camera_.time) : DrawStyle{.opacity = 0};
      if (style.opacity == 0) continue;
      if (layer.painter) {
        append(items, plan_layer(layer, style));
      } else if (is_isolated(*layer.spec)) {
        items.push_back(group_item(plan(layer.children, only), style));
      } else {
        append(items, plan(layer.children, only));
      }
    }
    return items;
  }

 private:
  std::vector<Item> plan_layer(const PreparedLayer& layer, const DrawStyle& style) {
    const Appearance appearance = layer.painter(moment_);
    const auto placement = place_layer(scene_, layer, appearance.box, camera_);
    if (!placement || appearance.parts.empty()) return {};
    const std::vector<Strip> strips = strips_of(layer, appearance, *placement);
    builder_.count_attempts(strips.size() * appearance.parts.size(), layer.spec->location);
    std::vector<Item> items;
    for (const Strip& strip : strips) append(items, plan_strip(layer, appearance, strip));
    // Blurred strips spill into each other.
    items =
        with_style(std::move(items), style, appearance.parts.size() > 1 || (shutter_ && strips.size() > 1));
    if (scene_.settings().views.tile_edges && layer.spec->repeat != Axes{}) {
      for (const Strip& strip : strips) {
        append(items, plan_strip(layer, {appearance.box, {tile_edges(layer, appearance.box)}}, strip));
      }
    }
    return items;
  }

  // The bands, with a strip for each row of a ramp, and the rows between them.
  std::vector<Strip> strips_of(const PreparedLayer& layer, const Appearance& appearance,
                               const Placement& placement) const {
    if (layer.bands.empty()) return {{}};
    const Rect seen =
        bounds_after(frame_.rect(), [&](Vec2 pixel) { return placement.to_layer(pixel - shift_); });
    // A row of art is one of its own pixels; a row of generated content is one of the output's.
    const bool own_rows = layer.spec->pixelate || appearance.parts[0].picture->traits().raster;
    const double row = std::max(own_rows ? 1 : 0.0, 1 / std::abs(placement.scale.y));
    std::vector<Strip> strips;
    double done = -kEndless;
    for (size_t i = 0; i < layer.bands.size(); ++i) {
      const ScrollBand& band = layer.bands[i];
      if (band.from > done) strips.push_back({{{done, band.from}}});
      done = band.to;
      const double rows =
          band.first_factor == band.last_factor ? 1 : std::ceil((band.to - band.from) / row - 1e-9);
      if (rows <= 1) {
        strips.push_back({{{band.from, band.to}}, Scroll{band.first_factor, layer.band_nudges[i]}});
        continue;
      }
      const bool all = layer.spec->repeat[1];
      const double first = all ? 0 : std::max(std::floor((seen.low.y - band.from) / row), 0.0);
      const double end = all ? rows : std::min(std::ceil((seen.high.y - band.from) / row), rows);
      if (end - first > limits::kDrawsPerFrame) {
        layer.spec->location.fail("a band has over {} rows, which is the limit", limits::kDrawsPerFrame);
      }
      for (int k = 0; k < end - first; ++k) {
        const double index = first + k;
        const double factor =
            band.first_factor + (band.last_factor - band.first_factor) * (index / (rows - 1));
        strips.push_back(
            {{{band.from + index * row, index + 1 == rows ? band.to : band.from + (index + 1) * row}},
             Scroll{factor, layer.band_nudges[i]}});
      }
    }
    strips.push_back({{{done, kEndless}}});
    return strips;
  }

  std::vector<Item> plan_strip(const PreparedLayer& layer, const Appearance& appearance, const Strip& strip) {
    const auto placed = [&](const CameraPose& camera, bool snap) {
      auto placement = place_layer(scene_, layer, appearance.box, camera, {strip.scroll, snap});
      if (placement) placement->origin = placement->origin + shift_;
      return placement;
    };
    const Placement placement = *placed(camera_, true);
    if (shutter_) {
      const Placement smooth = *placed(camera_, false);
      const bool opens_early = (*shutter_)[0].time < 0 && !scene_.loop();
      const Rect extent = extent_in_frame(scene_, layer, smooth);
      const Sweep sweep = sweep_of(opens_early ? std::nullopt : placed((*shutter_)[0], false), smooth,
                                   placed((*shutter_)[1], false), extent.empty() ? frame_.rect() : extent);
      if (!sweep.still()) {
        Item item = blurred(sweep, frame_, [&](Box region) {
          return plan_parts(layer, appearance, placement, strip, region);
        });
        if (item.box.empty()) return {};
        return {std::move(item)};
      }
    }
    return plan_parts(layer, appearance, placement, strip, frame_);
  }

  std::vector<Item> plan_parts(const PreparedLayer& layer, const Appearance& appearance,
                               const Placement& placement, const Strip& strip, Box region) {
    std::vector<Item> items;
    std::vector<Item> stretches;
    const std::vector<Part>& parts = appearance.parts;
    for (size_t i = 0; i < parts.size(); ++i) {
      const Part& part = parts[i];
      const bool more_stretches = i + 1 < parts.size() && parts[i + 1].stretch > 0;
      const bool added = more_stretches || part.stretch > 0;
      const bool dither = part.picture->traits().dithered;
      if (const auto texture =
              choose_texture(part, *layer.spec, appearance.box, placement.scale, layer.resting_scale)) {
        builder_.add_draws(*texture, placement, strip.rows, region,
                           {part.colors, kFullOpacity, added ? Blend::kAdd : Blend::kNormal, dither},
                           layer.spec->location, added ? stretches : items);
      }
      if (added && !more_stretches) {
        items.push_back(group_item(std::exchange(stretches, {}), {.dither = dither}));
      }
    }
    return items;
  }

  const PreparedScene& scene_;
  CameraPose camera_;
  // The camera when the shutter opens and when it closes.
  std::optional<std::array<CameraPose, 2>> shutter_;
  Moment moment_;
  Vec2 shift_;
  DrawListBuilder& builder_;
  Box frame_;
};

}  // namespace

std::vector<Item> layer_draws(const PreparedScene& scene, double time, Vec2 shift, DrawListBuilder& builder,
                              const LayerFilter& only) {
  return LayerListBuilder(scene, time, shift, builder).plan(scene.layers(), only);
}

}  // namespace parallax
