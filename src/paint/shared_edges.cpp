#include "paint/shared_edges.h"

#include <algorithm>
#include <utility>

namespace parallax {
namespace {

// In the paths' own pixels.
constexpr double kTolerance = 1.0 / 256;

// A straight piece of an outline.
struct Edge {
  // The endless line that it lies on: its direction and its distance from the origin, rounded.
  std::array<double, 3> line;
  // Its ends, measured along that line.
  double from;
  double to;
  bool filled_on_left;
  size_t path;
};

double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

void add_edges(const Path& path, size_t index, std::vector<Edge>& edges) {
  const std::vector<Polyline> outlines = path.flatten({1, 1}, {});
  const auto each_edge = [&](const auto& visit) {
    for (const Polyline& outline : outlines) {
      for (size_t i = 0; i < outline.size(); ++i) visit(outline[i], outline[(i + 1) % outline.size()]);
    }
  };
  // Its sign says which way round the path goes, and so which side of an edge is filled.
  double area = 0;
  each_edge([&](Vec2 a, Vec2 b) { area += cross(a, b); });
  each_edge([&](Vec2 a, Vec2 b) {
    if (length(b - a) < kTolerance) return;
    // Halfway cases are kept away from the round numbers that people type.
    const auto rounded = [](double value) { return std::floor(value / kTolerance + 0.37); };
    const bool reversed = rounded(b.x - a.x) != 0 ? b.x < a.x : b.y < a.y;
    if (reversed) std::swap(a, b);
    const Vec2 along = (b - a) / length(b - a);
    edges.push_back({{rounded(16 * along.x), rounded(16 * along.y), rounded(cross(along, a))},
                     dot(along, a),
                     dot(along, b),
                     reversed == (area > 0),
                     index});
  });
}

}  // namespace

std::vector<bool> find_shared_edges(std::span<const Path* const> paths) {
  std::vector<bool> shares(paths.size());
  if (paths.size() < 2) return shares;
  std::vector<Edge> edges;
  for (size_t i = 0; i < paths.size(); ++i) add_edges(*paths[i], i, edges);
  std::ranges::stable_sort(edges, {}, [](const Edge& edge) { return std::pair(edge.line, edge.from); });
  // On each side of the line, the edge so far that reaches farthest.
  std::array<const Edge*, 2> farthest{};
  for (const Edge& edge : edges) {
    const auto reaches = [&](const Edge* other, double place) {
      return other != nullptr && other->line == edge.line && other->to > place;
    };
    const Edge* opposite = farthest[edge.filled_on_left ? 0 : 1];
    if (reaches(opposite, edge.from + kTolerance) && opposite->path != edge.path) {
      shares[edge.path] = shares[opposite->path] = true;
    }
    const Edge*& own = farthest[edge.filled_on_left ? 1 : 0];
    if (!reaches(own, edge.to)) own = &edge;
  }
  return shares;
}

}  // namespace parallax
