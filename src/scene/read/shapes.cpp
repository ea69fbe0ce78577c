#include "base/maths.h"
#include "scene/read/readers.h"

namespace parallax {
namespace {

Polyline read_points(const Node& node, size_t least) {
  Polyline points(node.size(least, limits::kPoints));
  for (size_t i = 0; i < points.size(); ++i) points[i] = node[i].pair(kContent);
  return points;
}

// Copies of a path in rows and columns, each kept by chance: the windows of a tower.
Path read_grid_of(const Path& path, const Node& node) {
  Size count;
  Vec2 step;
  double chance = 1;
  uint64_t seed = 0;
  Fields::read(node, [&](Fields& fields) {
    fields.required("count", [&](const Node& n) {
      n.size(2, 2);
      count = {static_cast<int>(n[0].integer(1, 10'000)), static_cast<int>(n[1].integer(1, 10'000))};
    });
    fields.required("step", [&](const Node& n) { step = n.pair({-1e4, 1e4}); });
    fields.number("chance", chance, kFraction);
    fields.seed(seed);
  });
  const int copies = count.width * count.height;
  const size_t points = path.points().size() * copies;
  if (points > limits::kPoints) {
    node.location().fail("the grid has {} points; the limit is {}", points, limits::kPoints);
  }
  node.state().points.add(std::max<size_t>(points, copies), node.location());
  Path grid;
  for (int i = 0; i < copies; ++i) {
    if (maths::random(seed, i) < chance) {
      grid.append(path, Size{i % count.width, i / count.width}.vec() * step);
    }
  }
  return grid;
}

Shape read_shape(const Node& node) {
  Shape shape;
  int kinds = 0;
  Fields::read(node, [&](Fields& fields) {
    const auto kind = [&](const char* key, const std::function<Path(const Node&)>& read) {
      kinds += fields.optional(key, [&](const Node& n) { shape.path = read(n); }) ? 1 : 0;
    };
    Vec2 radius;
    bool closed = false;
    if (node.has("circle") || node.has("ellipse")) {
      fields.required("radius", [&](const Node& n) { radius = n.pair_or_number(kContentSize); });
    } else if (node.has("rect")) {
      fields.number("radius", radius.x, {0, limits::kContentSide});
    } else if (node.has("curve")) {
      fields.boolean("closed", closed);
    }
    kind("polygon", [](const Node& n) { return Path::through(read_points(n, 3), true); });
    kind("circle", [&](const Node& n) { return Path::ellipse(n.pair(kContent), radius); });
    kind("ellipse", [&](const Node& n) { return Path::ellipse(n.pair(kContent), radius); });
    kind("rect", [&](const Node& n) { return Path::rectangle(n.rect(kContent), radius.x); });
    kind("line", [](const Node& n) { return Path::through(read_points(n, 2), false); });
    kind("curve", [&](const Node& n) { return Path::smoothly_through(read_points(n, 2), closed); });
    kind("path", read_path_data);
    if (node.has("line") || (node.has("curve") && !closed)) shape.width = 1;
    fields.number("width", shape.width, {0, 1e5, true});
    fields.optional("cap", [&](const Node& n) {
      shape.round_ends = n.choice<bool>({{"flat", false}, {"round", true}});
    });
    fields.required("fill", [&](const Node& n) { shape.fill = read_fill(n); });
    fields.optional("grid", [&](const Node& n) { shape.path = read_grid_of(shape.path, n); });
  });
  if (kinds > 1 || (kinds == 0 && !node.problems().any())) {
    node.location().fail(
        R"(a shape needs exactly one of "polygon", "circle", "ellipse", "rect", "line", "curve" and "path")");
  }
  return shape;
}

}  // namespace

Content read_shapes(const Node& node, ReadContext&) {
  Shapes shapes;
  node.each(0, limits::kShapes, [&](const Node& item) { shapes.push_back(read_shape(item)); });
  return shapes;
}

}  // namespace parallax
