#include "scene/read/readers.h"

namespace parallax {
namespace {

constexpr Node::Range kCurve{0, 100, true};

// Stops without a place are spread evenly between those that have one, as in CSS.
std::vector<Fill::Stop> read_stops(const Node& node) {
  std::vector<Fill::Stop> stops;
  std::vector<size_t> placed{0};
  node.state().stops.add(node.size(1, limits::kStops), node.location());
  node.each(1, limits::kStops, [&](const Node& item) {
    Fill::Stop stop{stops.empty() ? 0.0 : 1.0};
    if (item.is<Json::Object>() && !item.has("wave")) {
      Fields::read(item, [&](Fields& fields) {
        fields.required("color", [&](const Node& n) { stop.color = read_animated_color(n); });
        fields.optional("at", [&](const Node& n) {
          stop.at = n.number({stops.empty() ? 0 : stops[placed.back()].at, 1});
          placed.push_back(stops.size());
        });
      });
    } else {
      stop.color = read_animated_color(item);
    }
    stops.push_back(stop);
  });
  if (stops.empty()) return Fill::solid(kClear).stops;
  placed.push_back(stops.size() - 1);
  for (size_t i = 1; i < placed.size(); ++i) {
    const size_t first = placed[i - 1];
    const size_t last = placed[i];
    for (size_t k = first + 1; k < last; ++k) {
      stops[k].at = std::lerp(stops[first].at, stops[last].at,
                              static_cast<double>(k - first) / static_cast<double>(last - first));
    }
  }
  return stops;
}

void read_rows(Fields& fields, Fill& fill) {
  fields.optional("from", [&](const Node& n) { fill.from = n.number(kContent); });
  fields.optional("to", [&](const Node& n) { fill.to = n.number(kContent); });
  fields.number("curve", fill.curve, kCurve);
}

Fill read_gradient_fill(const Node& node) {
  Fill fill = Fill::solid(kClear);
  Fields::read(node, [&](Fields& fields) {
    fields.required("stops", [&](const Node& n) { fill.stops = read_stops(n); });
    const bool angled = fields.number("angle", fill.angle, {-360, 360});
    read_rows(fields, fill);
    fields.boolean("radial", fill.radial);
    const bool centred = fields.optional("center", [&](const Node& n) { fill.centre = n.pair({-100, 100}); });
    fields.optional("radius", [&](const Node& n) { fill.radius = n.pair_or_number(kContentSize); });
    fields.optional("steps", [&](const Node& n) { fill.steps = static_cast<int>(n.integer(2, 4096)); });
    fill.radial = fill.radial || centred || fill.radius;
    if (int{angled} + int{fill.radial} + int{fill.from || fill.to} > 1) {
      node.location().fail(
          R"(a gradient has an "angle", or "from" and "to", or is radial; keep one of these)");
    }
  });
  return fill;
}

}  // namespace

Fill read_fill(const Node& node) {
  if (node.is<Json::Object>() && !node.has("wave")) return read_gradient_fill(node);
  return Fill::solid(read_animated_color(node));
}

Content read_color(const Node& node, ReadContext&) { return Flood{Fill::solid(read_animated_color(node))}; }

Content read_gradient(const Node& node, ReadContext&) { return Flood{read_gradient_fill(node)}; }

Content read_haze(const Node& node, ReadContext& context) {
  Fill fill{.stops = {{0, kClear}, {1, kWhite}}, .from = 0, .to = context.frame.height, .curve = 2};
  Fields::read(node, [&](Fields& fields) {
    fields.required("color", [&](const Node& n) { fill.stops[1].color = read_animated_color(n); });
    fields.optional("opacity",
                    [&](const Node& n) { fill.stops[1].opacity = read_animated_number(n, kFraction); });
    read_rows(fields, fill);
  });
  if (fill.from == fill.to) node.location().fail(R"(haze needs different rows for "from" and "to")");
  return Flood{fill};
}

}  // namespace parallax
