// Generated content wraps round a repeating tile, but is cut by a mirrored one and by any other period.
#include "jobs/check/edge.h"
#include "jobs/check/rules.h"
#include "paint/texture.h"

namespace parallax {
namespace {

// Whether anything is painted just beyond the edge of the tile.
bool overhangs(const PreparedLayer& layer, const std::vector<Part>& parts, const Edge& edge) {
  constexpr double kMostTexels = 4096;
  const int along = 1 - edge.axis;
  return std::ranges::any_of(parts, [&](const Part& part) {
    const PicturePtr picture = flipped(part.picture, layer.spec->flip, layer.box);
    Rect strip = picture->traits().bounds;
    strip.low[edge.axis] = edge.at() + (edge.high ? 1 : -2);
    strip.high[edge.axis] = strip.low[edge.axis] + 1;
    if (!strip.overlaps(picture->traits().bounds)) return false;
    const int count = static_cast<int>(std::ceil(std::min(strip.size()[along], kMostTexels)));
    Image texels(edge.axis == 0 ? Size{1, count} : Size{count, 1});
    const Vec2 scale = texels.size().vec() / strip.size();
    const Canvas canvas{.texels = texels.view(), .scale = scale, .offset = strip.low * scale * -1};
    Load load;
    picture->measure(canvas, load);
    picture->paint(canvas);
    return std::any_of(texels.row(0), texels.row(0) + count,
                       [](Pixel texel) { return texel.a >= kFaintAlpha; });
  });
}

std::optional<Finding> find_mirrored_cut(const Inspector& inspector, const PreparedLayer& layer,
                                         const Edge& edge) {
  // A mirror completes a shape that is centred on it, and continues one that runs through the whole tile.
  const auto is_spoilt = [&](const Path& path) {
    const Rect shape = path.bounds();
    const int axis = edge.axis;
    const auto centred_on = [&](double at) { return std::abs(shape.centre()[axis] - at) < 0.5; };
    return !centred_on(0) && !centred_on(edge.rect.high[axis]) &&
           (shape.low[axis] > 0 || shape.high[axis] < edge.rect.high[axis]);
  };
  const auto* shapes = std::get_if<Shapes>(&layer.spec->content);
  if (!overhangs(layer, shapes != nullptr ? shapes_where(*shapes, is_spoilt) : layer.painter({}).parts,
                 edge)) {
    return {};
  }
  return inspector.finding(
      "cut", layer,
      fmt::format(
          R"(has a shape that is cut off at the {} edge of its mirrored tile; move it inside, or remove "mirror" so that it wraps round)",
          edge.name()));
}

std::optional<Finding> find_visible_cut(const Inspector& inspector, const PreparedLayer& layer,
                                        const Edge& edge) {
  constexpr size_t kTries = 16;
  if (!overhangs(layer, layer.painter({}).parts, edge)) return {};
  std::vector<LayerSample> candidates = inspector.samples_of(layer);
  std::erase_if(candidates, [&](const LayerSample& s) { return !in_view(inspector, edge, s.placement); });
  const auto first = first_where(candidates.size(), kTries, [&](size_t i) {
    return measure_cut(inspector, layer, edge, candidates[i]).length > 0;
  });
  if (!first) return {};
  return inspector.finding_at(
      *candidates[*first].frame, "cut", layer,
      fmt::format("has a shape that is cut off at the {} edge of its tile", edge.name()),
      R"(move it inside, or make the "period" larger)");
}

}  // namespace

std::optional<Finding> find_cut_shape(const Inspector& inspector, const PreparedLayer& layer) {
  const Layer& spec = *layer.spec;
  if (!std::holds_alternative<Shapes>(spec.content) && !std::holds_alternative<Text>(spec.content) &&
      !std::holds_alternative<std::shared_ptr<const Scatter>>(spec.content)) {
    return {};
  }
  const Vec2 tile = tile_size(spec, layer.box);
  for (const int axis : {0, 1}) {
    if (spec.repeat[axis] ? !spec.mirror : !spec.period[axis]) continue;
    Rect rect = layer.bounds;
    rect.low[axis] = 0;
    rect.high[axis] = tile[axis];
    if (spec.repeat[1 - axis]) rect.low[1 - axis] = -kEndless, rect.high[1 - axis] = kEndless;
    for (const bool high : {false, true}) {
      const Edge edge{rect, axis, high};
      if (auto found = spec.repeat[axis] ? find_mirrored_cut(inspector, layer, edge)
                                         : find_visible_cut(inspector, layer, edge)) {
        return found;
      }
    }
  }
  return {};
}

}  // namespace parallax
