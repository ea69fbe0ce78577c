#include "scene/read/readers.h"

namespace parallax {
namespace {

Vec2 read_range(const Node& node, Node::Range range) {
  const Vec2 ends = node.pair_or_number(range);
  if (ends.x > ends.y) node.location().fail("a range is [least, most]; swap the two numbers");
  return ends;
}

Scatter::Item read_item(const Node& node, const ReadContext& context) {
  Layer unused;
  ReadContext inner{context.reading, context.frame, context.ridges, unused, context.depth + 1};
  Scatter::Item item{.location = node.location()};
  Fields::read(node, [&](Fields& fields) {
    item.content = read_content(fields, inner, ContentUse::kScatterItem);
    fields.number("weight", item.weight, {0, 1e6, true});
  });
  return item;
}

// The scatter's layer moves as the ridge does, unless its own keys say otherwise.
void stand_on(const Node& node, ReadContext& context, Scatter& scatter) {
  const auto found = context.ridges.find(node.text());
  if (found == context.ridges.end()) {
    node.location().fail("no ridge named \"{}\" comes before this layer; {}", node.text(),
                         suggest(node.text(), names_of(context.ridges)));
  }
  const Layer& ground = found->second;
  Layer& layer = context.layer;
  scatter.ridge = std::get<Ridge>(ground.content);
  node.state().points.add(scatter.ridge->count(), node.location());
  scatter.pivot = {0.5, 1};
  layer.factor = ground.factor;
  layer.screen_space = ground.screen_space;
  layer.position = ground.position;
  layer.scale = ground.scale;
  layer.drift = ground.drift;
  layer.repeat = ground.repeat;
  if (!context.period_given || !layer.period[0]) layer.period[0] = scatter.ridge->width;
}

}  // namespace

Content read_scatter(const Node& node, ReadContext& context) {
  constexpr Node::Range kScale{0, 1000, true};
  Scatter scatter;
  Fields::read(node, [&](Fields& fields) {
    fields.required("items", [&](const Node& n) {
      count_layers(n, n.size(1, limits::kScatterKinds), context.reading);
      n.each(1, limits::kScatterKinds,
             [&](const Node& item) { scatter.items.push_back(read_item(item, context)); });
    });
    fields.required("count", [&](const Node& n) {
      scatter.count = n.integer(0, limits::kScatterItems);
      if ((context.reading.scattered += scatter.count) > limits::kScatterItems) {
        n.location().fail("the scene scatters too many items; the limit is {} in all", limits::kScatterItems);
      }
    });
    fields.seed(scatter.seed);
    if (fields.optional("on", [&](const Node& n) { stand_on(n, context, scatter); })) {
      fields.number("sink", scatter.sink, {0, limits::kContentSide});
    }
    const auto& period = context.layer.period;
    scatter.area = {{}, {period[0].value_or(context.frame.width), period[1].value_or(context.frame.height)}};
    fields.optional("area", [&](const Node& n) { scatter.area = n.rect(kContent); });
    fields.optional("pivot", [&](const Node& n) { scatter.pivot = n.pair({-10, 10}); });
    fields.optional("scale", [&](const Node& n) { scatter.scale = read_range(n, kScale); });
    fields.optional("stretch", [&](const Node& n) { scatter.stretch = read_range(n, kScale); });
    fields.optional("opacity", [&](const Node& n) { scatter.opacity = read_range(n, kFraction); });
    fields.optional("tint", [&](const Node& n) {
      scatter.tints.resize(n.size(1, limits::kStops));
      for (size_t i = 0; i < scatter.tints.size(); ++i) scatter.tints[i] = n[i].color();
    });
    fields.boolean("flip", scatter.flip);
  });
  return std::make_shared<const Scatter>(std::move(scatter));
}

}  // namespace parallax
