#include "jobs/check/edge.h"

namespace parallax {
namespace {

// Just under a pixel: the pixel there lies wholly on one side of the edge.
constexpr double kStep = 0.99;

Pixel pixel_at(LayerProbe& probe, Vec2 point) {
  return *probe.draw(Box::of({1, 1}).moved(static_cast<int>(point.x), static_cast<int>(point.y))).pixels;
}

int alpha_at(LayerProbe& probe, Vec2 point) { return pixel_at(probe, point).a; }

// But for rounding.
bool alike(Pixel a, Pixel b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)}) <= 2;
}

bool holds(const Rect& rect, Vec2 point) {
  return point.x >= rect.low.x && point.y >= rect.low.y && point.x < rect.high.x && point.y < rect.high.y;
}

}  // namespace

std::vector<Edge> edges_of(Rect rect, Axes repeat) {
  std::vector<Edge> edges;
  for (const int axis : {0, 1}) {
    if (repeat[axis]) rect.low[axis] = -kEndless, rect.high[axis] = kEndless;
  }
  for (const int axis : {0, 1}) {
    for (const bool high : {true, false}) {
      if (const Edge edge{rect, axis, high}; std::abs(edge.at()) < kEndless) edges.push_back(edge);
    }
  }
  return edges;
}

bool in_view(const Inspector& inspector, const Edge& edge, const Placement& placement) {
  const Rect seen = inspector.seen(placement);
  return edge.rect.overlaps(seen) && edge.inset(seen) * placement.scale[edge.axis] > kStep;
}

EdgeCut measure_cut(const Inspector& inspector, const PreparedLayer& layer, const Edge& edge,
                    const LayerSample& sample) {
  constexpr int kProbes = 270;
  const FrameSample& frame = *sample.frame;
  const Placement& placement = sample.placement;
  LayerProbe own = inspector.draw(frame, [&](const PreparedLayer& other) { return &other == &layer; });
  LayerProbe front =
      inspector.draw(frame, [&](const PreparedLayer& other) { return inspector.can_hide(other, layer); });
  // A layer that moves with this one may carry on where it ends.
  LayerProbe coplanar = inspector.draw(frame, [&](const PreparedLayer& other) {
    return other.factor == layer.factor && !other.spec->screen_space;
  });
  const PreparedLayer* sky = inspector.rearmost(frame);
  LayerProbe scenery = inspector.draw(frame, [&](const PreparedLayer& other) { return &other != sky; });
  LayerProbe all = inspector.draw(frame, {});

  const int along = 1 - edge.axis;
  const Rect shown = intersect(edge.rect, inspector.seen(placement));
  const double step = shown.size()[along] / kProbes;
  const double outwards = (kStep / placement.scale[edge.axis] + layer.spec->blur) * (edge.high ? 1 : -1);
  const double length = step * placement.scale[along];
  EdgeCut cut;
  for (int i = 0; i < kProbes; ++i) {
    const auto probe = [&](double offset) {
      Vec2 point;
      point[edge.axis] = edge.at() + offset;
      point[along] = shown.low[along] + (i + 0.5) * step;
      return placement.to_output(point);
    };
    const Vec2 inside = probe(-outwards);
    const Vec2 outside = probe(outwards);
    if (!holds(inspector.viewport(), inside) || !holds(inspector.viewport(), outside)) continue;
    cut.length_in_view += length;
    if (alpha_at(own, inside) < kFaintAlpha + 2 * alpha_at(own, outside) ||
        alpha_at(front, outside) >= kCoveringAlpha) {
      continue;
    }
    if (alpha_at(all, outside) < kCoveringAlpha) cut.bare_length += length;
    if (alpha_at(front, inside) >= kCoveringAlpha) continue;
    cut.length += length;
    if (alpha_at(coplanar, outside) < kCoveringAlpha &&
        !alike(pixel_at(all, inside), pixel_at(all, outside))) {
      cut.open_length += length;
      if (alpha_at(scenery, outside) < kCoveringAlpha) cut.sky_length += length;
    }
  }
  return cut;
}

}  // namespace parallax
