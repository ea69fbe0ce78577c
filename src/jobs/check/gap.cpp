// A backdrop that runs out. A hero or a cloud has edges too, so only what is as large as the frame counts.
#include "jobs/check/edge.h"
#include "jobs/check/rules.h"

namespace parallax {
namespace {

using Sighting = Inspector::Sighting;

// A part of a layer that could run out.
struct Piece {
  Rect rect;
  std::optional<Scroll> band;
};

std::vector<Piece> pieces_of(const PreparedLayer& layer) {
  const Layer& spec = *layer.spec;
  Rect whole = layer.bounds;
  for (const int axis : {0, 1}) {
    if (!spec.period[axis]) continue;
    whole.low[axis] = std::max(whole.low[axis], 0.0);
    whole.high[axis] = std::min(whole.high[axis], *spec.period[axis]);
  }
  std::vector<Piece> pieces{{whole}};
  // What stands on the ground may overhang it.
  const auto* shapes = std::get_if<Shapes>(&spec.content);
  if (shapes != nullptr && shapes->size() > 1 && spec.flip == Axes{}) {
    const auto width = [](const Shape& shape) { return shape.path.bounds().size().x; };
    pieces.push_back({intersect(whole, std::ranges::max_element(*shapes, {}, width)->path.bounds())});
  }
  for (const ScrollBand& band : spec.repeat[0] ? std::vector<ScrollBand>() : layer.bands) {
    if (band.first_factor != band.last_factor) continue;
    pieces.push_back(
        {intersect(whole, {{-kEndless, band.from}, {kEndless, band.to}}), Scroll{band.first_factor}});
  }
  return pieces;
}

// Whether the layer is a level's tile map, or one of several things at one depth of it.
bool builds_level(const Inspector& inspector, const PreparedLayer& layer) {
  const PreparedLayer* level = level_of(layer);
  const auto is_fellow = [&](const PreparedLayer* other) {
    return other != &layer && other->factor == layer.factor && level_of(*other) == level;
  };
  return level != nullptr && (std::holds_alternative<Tilemap>(layer.spec->content) ||
                              std::ranges::any_of(inspector.drawn(), is_fellow));
}

class GapFinder {
 public:
  GapFinder(const Inspector& inspector, const PreparedLayer& layer, const Piece& piece)
      : inspector_(inspector),
        layer_(layer),
        is_image_(std::holds_alternative<ImageFile>(layer.spec->content)),
        sightings_(inspector.sightings(layer, piece.band)) {
    // The zoom is left out: a close-up does not make a backdrop of a hero.
    for (const Sighting& sighting : sightings_) {
      const double zoom = layer.spec->screen_space ? 1 : sighting.instant->camera.zoom;
      for (const int axis : {0, 1}) {
        scale_[axis] =
            std::max(scale_[axis], sighting.placement.scale[axis] / (is_image_ ? std::min(zoom, 1.0) : zoom));
      }
    }
  }

  std::optional<Finding> find(const Edge& edge) const {
    constexpr size_t kTries = 32;
    const bool runs_out = should_reach(edge);
    std::vector<const Sighting*> suspects;
    for (const Sighting& sighting : sightings_) {
      if (in_view(inspector_, edge, sighting.placement) && (runs_out || falls_short(edge, sighting))) {
        suspects.push_back(&sighting);
      }
    }
    if (suspects.empty()) return {};
    const std::optional<double> least = least_cut(edge);
    if (!least) return {};
    // Drawn shapes may end in a cliff on purpose, and an image that is moved by keys may be sliding away.
    const bool any_cut_counts = runs_out && is_image_ && layer_.spec->position.constant();
    const bool has_background = inspector_.scene().shots().empty();
    const auto cut = [&](size_t i) { return measure_cut(inspector_, layer_, edge, *suspects[i]); };
    const auto first = first_where(suspects.size(), kTries, [&](size_t i) {
      const EdgeCut shown = cut(i);
      return (has_background && shown.bare_length >= *least) ||
             (any_cut_counts && shown.open_length >= *least);
    });
    if (!first) return {};
    const bool bare = has_background && cut(*first).bare_length > 0;
    const char* mend = edge.axis == 0
                           ? R"(add "repeat": "x", make it wider, or give the camera "limits")"
                           : R"(make it taller, lower its "factor" in y, or give the camera "limits")";
    return inspector_.finding_at(
        *suspects[*first]->instant, "gap", layer_,
        fmt::format("runs out: {} past its {} edge",
                    bare ? "the background shows" : "the layers behind it show", edge.name()),
        mend);
  }

 private:
  // The length from which a cut is a gap. A level's ground and things end where their maker chose, so among
  // those only a picture that could be its backdrop counts.
  std::optional<double> least_cut(const Edge& edge) const {
    const Vec2 frame = inspector_.frame().size();
    if (!builds_level(inspector_, layer_)) return std::max(std::min(frame.x, frame.y) / 50, 2.0);
    if (is_image_ && fills(edge, 0) && fills(edge, 1)) return frame[1 - edge.axis] / 2;
    return {};
  }

  bool fills(const Edge& edge, int axis, double fraction = 0.98) const {
    return edge.rect.size()[axis] * scale_[axis] >= fraction * inspector_.frame().size()[axis];
  }

  bool reaches(const Edge& edge, const Sighting& sighting) const {
    return edge.rect.overlaps(inspector_.seen(sighting.placement)) &&
           !in_view(inspector_, edge, sighting.placement);
  }

  // Whether the layer is meant to reach the frame's side. The top of the ground is not: it is the horizon.
  bool should_reach(const Edge& edge) const {
    if (edge.axis == 0) return fills(edge, 0);
    if (sightings_.empty()) return false;
    if (fills(edge, 0) && reaches(edge, sightings_.front())) return true;
    return is_image_ && fills(edge, 1) &&
           std::ranges::any_of(sightings_, [&](const Sighting& s) { return reaches(edge, s); });
  }

  // An image that covers most of the frame from one side, but was never large enough.
  bool falls_short(const Edge& edge, const Sighting& sighting) const {
    return is_image_ && (edge.axis == 0 || edge.high) && fills(edge, 1 - edge.axis) &&
           fills(edge, edge.axis, edge.axis == 0 ? 0.5 : 0.75) && reaches(edge.opposite(), sighting);
  }

  const Inspector& inspector_;
  const PreparedLayer& layer_;
  bool is_image_;
  std::vector<Sighting> sightings_;
  // The most output pixels to each of the layer's own.
  Vec2 scale_;
};

}  // namespace

std::optional<Finding> find_gap(const Inspector& inspector, const PreparedLayer& layer) {
  const Layer& spec = *layer.spec;
  const bool is_overlay = spec.screen_space && !std::holds_alternative<ImageFile>(spec.content);
  if (is_overlay || std::holds_alternative<Text>(spec.content) || layer.bounds.empty()) return {};
  std::optional<Finding> earliest;
  for (const Piece& piece : pieces_of(layer)) {
    const GapFinder finder(inspector, layer, piece);
    for (const Edge& edge : edges_of(piece.rect, spec.repeat)) {
      std::optional<Finding> found = finder.find(edge);
      if (found && (!earliest || found->frame < earliest->frame)) earliest = std::move(found);
    }
  }
  return earliest;
}

}  // namespace parallax
