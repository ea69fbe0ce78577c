// Gaps: an edge of a layer that shows where the picture should go on. A hero or a cloud has edges too, so
// each edge is first judged by its geometry: was the layer meant to reach that side of the frame? Only then
// are frames drawn, to see whether the edge shows as a hard cut.
#include "jobs/check/edge.h"
#include "jobs/check/rules.h"
#include "layout/style.h"

namespace parallax {
namespace {

bool is_image_or_video(const Content& content) {
  return std::holds_alternative<ImageFile>(content) || std::holds_alternative<Video>(content);
}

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
  const auto is_coplanar = [&](const PreparedLayer* other) {
    return other != &layer && other->factor == layer.factor && level_of(*other) == level;
  };
  return level != nullptr && (std::holds_alternative<Tilemap>(layer.spec->content) ||
                              std::ranges::any_of(inspector.drawn(), is_coplanar));
}

class GapFinder {
 public:
  GapFinder(const Inspector& inspector, const PreparedLayer& layer, const Piece& piece)
      : inspector_(inspector),
        layer_(layer),
        is_image_(is_image_or_video(layer.spec->content)),
        samples_(inspector.samples_of(layer, piece.band)) {
    // The zoom is left out: a close-up does not make a backdrop of a hero.
    for (const LayerSample& sample : samples_) {
      const double zoom = layer.spec->screen_space ? 1 : sample.frame->camera.zoom;
      for (const int axis : {0, 1}) {
        scale_[axis] =
            std::max(scale_[axis], sample.placement.scale[axis] / (is_image_ ? std::min(zoom, 1.0) : zoom));
      }
    }
  }

  std::optional<Finding> find(const Edge& edge) const {
    constexpr size_t kTries = 32;
    const bool runs_out = should_reach(edge);
    std::vector<const LayerSample*> candidates;
    for (const LayerSample& sample : samples_) {
      if (in_view(inspector_, edge, sample.placement) &&
          (runs_out || falls_short(edge, sample) || may_leave_bar(edge, sample) || may_float(edge, sample))) {
        candidates.push_back(&sample);
      }
    }
    if (candidates.empty()) return {};
    const std::optional<double> least = least_cut(edge);
    if (!least) return {};
    // Drawn shapes may end in a cliff on purpose, and an image that is moved by keys may be sliding away.
    const bool any_cut_counts = runs_out && is_image_ && layer_.spec->position.constant();
    const bool has_background = inspector_.scene().shots().empty();
    const auto cut = [&](size_t i) { return measure_cut(inspector_, layer_, edge, *candidates[i]); };
    const auto first = first_where(candidates.size(), kTries, [&](size_t i) {
      const LayerSample& sample = *candidates[i];
      const EdgeCut shown = cut(i);
      if (any_cut_counts && shown.open_length >= *least) return true;
      if (!has_background) return false;
      if (shown.bare_length >= *least && (runs_out || falls_short(edge, sample))) return true;
      const double most_of_it = std::max(0.6 * shown.length_in_view, *least);
      return (shown.bare_length >= most_of_it && may_leave_bar(edge, sample)) ||
             (shown.sky_length >= most_of_it && may_float(edge, sample));
    });
    if (!first) return {};
    const bool bare = has_background && cut(*first).bare_length > 0;
    return inspector_.finding_at(
        *candidates[*first]->frame, "gap", layer_,
        fmt::format("runs out: {} past its {} edge",
                    bare ? "the background shows" : "the layers behind it show", edge.name()),
        mend_for(edge, *candidates[*first]));
  }

 private:
  const char* mend_for(const Edge& edge, const LayerSample& sample) const {
    const CameraPose& camera = sample.frame->camera;
    if (sample.placement.turn.y != 0 ||
        (!layer_.spec->screen_space && (camera.zoom < 1 || camera.dolly < 0))) {
      return R"(give it a larger "scale", or the camera more "zoom")";
    }
    if (&sample == &samples_.front() && is_image_ && layer_.spec->fit == Fit::kNone &&
        !fills(edge, edge.axis)) {
      if (may_leave_bar(edge, sample))
        return R"(add "fit": "cover", or set the scene's "background" if the border is meant)";
      if (is_unplaced()) return R"(add "fit": "height", or stand it on the bottom with "align": [0, 1])";
    }
    if (edge.axis == 0) return R"(add "repeat": "x", make it wider, or give the camera "limits")";
    return &sample == &samples_.front()
               ? R"(move it to the edge of the frame, or make it taller)"
               : R"(make it taller, lower its "factor" in y, or give the camera "limits")";
  }

  // In pixels of the frame.
  double distance_to_side(const Edge& edge, const LayerSample& sample) const {
    return edge.inset(inspector_.seen(sample.placement)) * sample.placement.scale[edge.axis];
  }

  bool is_near_side(const Edge& edge, const LayerSample& sample) const {
    return distance_to_side(edge, sample) < inspector_.viewport().size()[edge.axis] / 3;
  }

  // The length from which a cut is a gap. A level's ground and things end where their maker chose, so among
  // those only a picture that could be its backdrop counts.
  std::optional<double> least_cut(const Edge& edge) const {
    const Vec2 frame = inspector_.viewport().size();
    if (!builds_level(inspector_, layer_)) return std::max(std::min(frame.x, frame.y) / 50, 2.0);
    if (is_image_ && fills(edge, 0) && fills(edge, 1)) return frame[1 - edge.axis] / 2;
    return {};
  }

  bool fills(const Edge& edge, int axis, double fraction = 0.98) const {
    return edge.rect.size()[axis] * scale_[axis] >= fraction * inspector_.viewport().size()[axis];
  }

  bool reaches(const Edge& edge, const LayerSample& sample) const {
    return edge.rect.overlaps(inspector_.seen(sample.placement)) &&
           !in_view(inspector_, edge, sample.placement);
  }

  // Whether the layer is meant to reach the frame's side. The top of the ground is not: it is the horizon.
  bool should_reach(const Edge& edge) const {
    if (edge.axis == 0) return fills(edge, 0);
    if (samples_.empty()) return false;
    if (fills(edge, 0) && reaches(edge, samples_.front())) return true;
    // A picture as large as the frame is meant to fill it, though a zoom, a turn or an offset never lets it.
    const bool ends_picture = std::abs(edge.at() - (edge.high ? layer_.box.high.y : layer_.box.low.y)) < 1;
    if (is_image_ && ends_picture && fills(edge, 0) && fills(Edge{layer_.box}, 1) &&
        is_near_side(edge, samples_.front())) {
      return true;
    }
    return is_image_ && fills(edge, 1) &&
           std::ranges::any_of(samples_, [&](const LayerSample& s) { return reaches(edge, s); });
  }

  // An image that covers most of the frame from one side, but was never large enough.
  bool falls_short(const Edge& edge, const LayerSample& sample) const {
    return is_image_ && (edge.axis == 0 || edge.high) && fills(edge, 1 - edge.axis) &&
           fills(edge, edge.axis, edge.axis == 0 ? 0.5 : 0.75) && reaches(edge.opposite(), sample);
  }

  bool is_unplaced() const { return !layer_.spec->align && layer_.spec->position.always({}); }

  // The rearmost picture, against the black that a scene has by default. It counts as a backdrop if it spans
  // the frame one way, or if it has a backdrop's shape and was left in the corner, at its own size.
  bool may_leave_bar(const Edge& edge, const LayerSample& sample) const {
    if (!is_image_) return false;
    const bool spans = fills(edge, 1 - edge.axis) && fills(edge, edge.axis, 0.1);
    const bool unplaced =
        is_unplaced() && fills(edge, 0, 0.125) && layer_.box.size().x > 1.2 * layer_.box.size().y;
    // The top of low ground is a horizon, even under a black sky.
    if (edge.axis == 1 && !edge.high && !fills(edge, 1, 1.0 / 3)) return false;
    const Pixel background = to_pixel(inspector_.scene().spec().background.at(sample.frame->camera.time));
    return (spans || unplaced) && background == Pixel{0, 0, 0, 255} &&
           inspector_.rearmost(*sample.frame) == &layer_;
  }

  // Ground that ends a little above the bottom of the frame, or a picture of it that was left at the top. A
  // thin band is no ground.
  bool may_float(const Edge& edge, const LayerSample& sample) const {
    if (edge.axis == 0 || !edge.high || layer_.spec->screen_space || !fills(edge, 0)) return false;
    if (is_image_ && is_unplaced() && fills(Edge{layer_.box}, 1, 0.1) &&
        inspector_.rearmost(*sample.frame) != &layer_) {
      return true;
    }
    const double gap = distance_to_side(edge, sample);
    return gap > 1.5 && is_near_side(edge, sample) && edge.rect.size().y * sample.placement.scale.y >= gap;
  }

  const Inspector& inspector_;
  const PreparedLayer& layer_;
  bool is_image_;
  std::vector<LayerSample> samples_;
  // The most output pixels to each of the layer's own.
  Vec2 scale_;
};

}  // namespace

std::optional<Finding> find_gap(const Inspector& inspector, const PreparedLayer& layer) {
  const Layer& spec = *layer.spec;
  const bool is_overlay = spec.screen_space && !is_image_or_video(spec.content);
  if (is_overlay || shows_text(layer) || layer.bounds.empty()) return {};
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
