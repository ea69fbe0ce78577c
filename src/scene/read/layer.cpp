#include "scene/read/readers.h"

namespace parallax {
namespace {

constexpr Node::Range kFactor{-1000, 1000};

Axes read_axes(const Node& node) {
  return node.choice<Axes>(
      {{"none", {false, false}}, {"x", {true, false}}, {"y", {false, true}}, {"xy", {true, true}}});
}

std::vector<ScrollBand> read_bands(const Node& node) {
  std::vector<ScrollBand> bands;
  node.each(0, limits::kBands, [&](const Node& item) {
    ScrollBand band;
    Fields::read(item, [&](Fields& fields) {
      fields.required("from", [&](const Node& n) { band.from = n.number(kContent); });
      fields.required("to", [&](const Node& n) {
        band.to = n.number({band.from, limits::kContentSide, true});
      });
      fields.required("factor", [&](const Node& n) {
        band.first_factor = n.pair_or_number(kFactor).x;
        band.last_factor = n.pair_or_number(kFactor).y;
      });
    });
    // Of those that end below its top, only the highest can overlap it.
    const auto next = std::ranges::upper_bound(bands, band.from, {}, &ScrollBand::to);
    if (next != bands.end() && next->from < band.to) {
      item.location().fail("this band overlaps the one from {} to {}; a row can be in only one", next->from,
                           next->to);
    }
    if (band.from < band.to) bands.insert(next, band);
  });
  return bands;
}

// A single number is the period on the axes that repeat.
void read_period(Fields& fields, Layer& layer) {
  fields.optional("period", [&](const Node& n) {
    const Vec2 period = n.pair_or_number({1e-3, limits::kContentSide});
    for (const int axis : {0, 1}) {
      const bool meant = layer.repeat[axis] || (axis == 0 && !layer.repeat[1]);
      if (meant || !n.is<double>()) layer.period[axis] = period[axis];
    }
  });
}

// The keys whose values a group hands down to its layers.
void read_inherited(Fields& fields, Layer& layer, const Layer& parent) {
  const bool has_factor = fields.optional(
      "factor", [&](const Node& n) { layer.factor = parent.factor * n.pair_or_number(kFactor); });
  fields.optional("depth", [&](const Node& n) {
    if (has_factor) n.location().fail(R"(give "factor" or "depth", not both)");
    layer.factor = parent.factor / n.number({1e-3, limits::kCoordinate});
  });
  fields.optional("space", [&](const Node& n) {
    layer.screen_space = n.choice<bool>({{"world", false}, {"screen", true}});
  });
  fields.optional("repeat", [&](const Node& n) { layer.repeat = read_axes(n); });
  fields.boolean("pixelate", layer.pixelate);
  if (layer.pixelate && !parent.pixelate) layer.filter = Filter::kPixel;
  fields.optional("filter", [&](const Node& n) {
    layer.filter = n.choice<Filter>({{"smooth", Filter::kSmooth},
                                     {"linear", Filter::kLinear},
                                     {"pixel", Filter::kPixel},
                                     {"nearest", Filter::kNearest}});
  });
  fields.boolean("snap", layer.snap);
  fields.number("alpha_cutoff", layer.alpha_cutoff, kFraction);
  fields.number("blur", layer.blur, {0, limits::kBlur});
  fields.boolean("atmosphere", layer.in_atmosphere);
}

void read_placement(Fields& fields, Layer& layer) {
  fields.optional("position", [&](const Node& n) { layer.position = read_animated_pair(n); });
  fields.optional("scale", [&](const Node& n) {
    layer.scale = read_animated_pair_or_number(n, {-limits::kScale, limits::kScale});
  });
  fields.optional("drift", [&](const Node& n) { layer.drift = read_animated_pair(n, {-1e8, 1e8}); });
  fields.optional("align", [&](const Node& n) { layer.align = n.pair({-100, 100}); });
}

// The keys that need the size or the rows of one picture, which a group does not have.
void read_picture_keys(Fields& fields, Layer& layer, const Layer& parent) {
  fields.optional("fit", [&](const Node& n) {
    layer.fit = n.choice<Fit>(
        {{"none", Fit::kNone}, {"height", Fit::kHeight}, {"width", Fit::kWidth}, {"cover", Fit::kCover}});
  });
  fields.optional("rotation", [&](const Node& n) { layer.rotation = read_animated_number(n, {-1e9, 1e9}); });
  fields.optional("pivot", [&](const Node& n) { layer.pivot = n.pair({-100, 100}); });
  fields.optional("flip", [&](const Node& n) { layer.flip = read_axes(n); });
  fields.boolean("mirror", layer.mirror);
  fields.optional("bands", [&](const Node& n) { layer.bands = read_bands(n); });
  for (ScrollBand& band : layer.bands) {
    band.first_factor *= parent.factor.x;
    band.last_factor *= parent.factor.x;
  }
}

void read_look(Fields& fields, Layer& layer) {
  fields.boolean("visible", layer.visible);
  fields.optional("opacity", [&](const Node& n) { layer.opacity = read_animated_number(n, kFraction); });
  fields.optional("blend", [&](const Node& n) {
    layer.blend = n.choice<Blend>({{"normal", Blend::kNormal},
                                   {"add", Blend::kAdd},
                                   {"multiply", Blend::kMultiply},
                                   {"screen", Blend::kScreen}});
  });
  fields.optional("gain", [&](const Node& n) { layer.gain = read_animated_gain(n); });
  fields.optional("effects", [&](const Node& n) { layer.effects = read_effects(n); });
  fields.optional("mix", [&](const Node& node) {
    Fields::read(node, [&](Fields& mix) {
      mix.required("color", [&](const Node& n) { layer.mix.color = read_animated_color(n); });
      mix.required("amount", [&](const Node& n) { layer.mix.amount = read_animated_number(n, kFraction); });
    });
  });
}

void read_order(Fields& fields, LayerGroup& group) {
  fields.optional("order", [&](const Node& n) {
    if (!n.choice<bool>({{"listed", false}, {"depth", true}})) return;
    std::stable_sort(group.layers.begin(), group.layers.end(),
                     [](const Layer& a, const Layer& b) { return a.factor.x < b.factor.x; });
  });
}

void read_stack(Fields& fields, LayerGroup& group) {
  const bool stacked = fields.optional("stack", [&](const Node& n) {
    group.stack = n.choice<int>({{"horizontal", 0}, {"vertical", 1}});
  });
  fields.optional("gap", [&](const Node& n) {
    group.gap = n.number(kContent);
    if (!stacked) n.location().fail(R"("gap" is for a stack; add "stack": "vertical" or "horizontal")");
  });
}

// A repeating group repeats each of its layers, at the group's period.
void inherit_period(Layer& layer, const Layer& parent) {
  for (const int axis : {0, 1}) {
    if (!parent.repeat[axis] || !parent.period[axis] || layer.period[axis]) continue;
    const double scale = std::abs(layer.scale.at(0)[axis]);
    if (!layer.scale.constant() || layer.fit != Fit::kNone || scale < 1e-3) {
      layer.location.fail(
          R"(in a group with a "period", a layer needs a constant "scale" and no "fit", or its own "period")");
    }
    layer.period[axis] = *parent.period[axis] / scale;
  }
}

// Numbers count from the start of the layer's group.
void read_timing(Fields& fields, Layer& layer, const Layer& parent, const Reading& reading) {
  fields.optional("from", [&](const Node& n) { layer.from += n.number(kMoment); });
  fields.optional("until", [&](const Node& n) {
    layer.until = parent.from + n.number(kMoment);
    if (layer.until <= layer.from + kSameTime && !reading.end_moved) {
      n.location().fail(
          R"(the layer never shows: "until" is at {:g} s and "from" at {:g} s; make "until" later)",
          layer.until, layer.from);
    }
  });
  fields.optional("fade", [&](const Node& n) {
    const bool both = n.is<Json::Array>() && n.size(2, 2) == 2;
    layer.fade_in = (both ? n[0] : n).number(kSeconds);
    layer.fade_out = (both ? n[1] : n).number(kSeconds);
    // A layer that never ends does not fade out, unless that is asked for by itself.
    if (both && layer.fade_out > 0 && std::isinf(layer.until)) {
      layer.until = n.clock()->parse("end", n.location()).seconds;
    }
  });
}

Layer read_layer(const Node& node, const ReadContext& outer) {
  const Layer& parent = outer.layer;
  Layer layer{.location = node.location(),
              .from = parent.from,
              .until = parent.until,
              .factor = parent.factor,
              .screen_space = parent.screen_space,
              .repeat = parent.repeat,
              .filter = parent.filter,
              .pixelate = parent.pixelate,
              .snap = parent.snap,
              .alpha_cutoff = parent.alpha_cutoff,
              .blur = parent.blur,
              .in_atmosphere = parent.in_atmosphere};
  ReadContext context{
      .reading = outer.reading,
      .frame = outer.frame,
      .ridges = outer.ridges,
      .layer = layer,
      .depth = outer.depth + 1,
      .space_given = outer.space_given || node.has("space") || node.has("factor") || node.has("depth"),
      .period_given = node.has("period")};
  if (!outer.space_given && (has_screen_content(node) || node.has("stack"))) layer.screen_space = true;
  Fields::read_some(node, [&](Fields& fields) { read_timing(fields, layer, parent, outer.reading); });
  Fields::read(node.from_time(layer.from), [&](Fields& fields) {
    fields.optional("name", [&](const Node& n) { layer.name = n.text(); });
    for (const char* key : {"description", "portrait", "square", "from", "until", "fade"}) fields.ignore(key);
    // Content reads these, and may give them defaults of its own, which the layer's keys then override.
    const auto read_shared_keys = [&] {
      read_inherited(fields, layer, parent);
      read_placement(fields, layer);
      read_period(fields, layer);
    };
    read_shared_keys();
    inherit_period(layer, parent);
    layer.content = read_content(fields, context, ContentUse::kLayer);
    if (node.has("scatter") || node.has("ridge")) read_shared_keys();
    if (auto* group = std::get_if<LayerGroup>(&layer.content)) {
      read_order(fields, *group);
      read_stack(fields, *group);
    } else {
      read_picture_keys(fields, layer, parent);
    }
    read_look(fields, layer);
  });
  if (std::holds_alternative<Ridge>(layer.content) && !layer.name.empty()) outer.ridges[layer.name] = layer;
  return layer;
}

}  // namespace

void count_layers(const Node& list, size_t count, Reading& reading) {
  if ((reading.layers += static_cast<int64_t>(count)) > limits::kLayers) {
    list.location().fail("the scene has too many layers and scatter \"items\"; the limit is {}",
                         limits::kLayers);
  }
}

std::vector<Layer> read_layers(const Node& node, const ReadContext& context) {
  if (context.depth > limits::kGroupDepth) {
    node.location().fail("groups are nested too deeply; the limit is {}", limits::kGroupDepth);
  }
  count_layers(node, node.size(0, limits::kLayers), context.reading);
  std::vector<Layer> layers;
  node.each(0, limits::kLayers, [&](const Node& item) {
    layers.push_back(read_layer(item.described_in("scene.md").shaped(), context));
  });
  return layers;
}

}  // namespace parallax
