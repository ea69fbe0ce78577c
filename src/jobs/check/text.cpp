// Text that is not seen whole.
#include "jobs/check/rules.h"

namespace parallax {
namespace {

using Sighting = Inspector::Sighting;

// Where the letters are, without their shadow or the room between lines.
std::optional<Rect> letters_at(const Inspector& inspector, const PreparedLayer& layer,
                               const CameraPose& camera) {
  const Appearance appearance =
      layer.painter(moment_at(inspector.scene(), inspector.scene().tree(), layer, camera));
  const auto placement = place_layer(inspector.scene(), layer, appearance.box, camera);
  if (!placement || appearance.parts.empty()) return {};
  const Rect ink =
      flipped(appearance.parts.back().picture, layer.spec->flip, appearance.box)->traits().bounds;
  return bounds_after(intersect(ink, appearance.box), [&](Vec2 p) { return placement->to_output(p); });
}

struct Overhang {
  const char* side = nullptr;
  double pixels = 0;
};

Overhang overhang_of(const Rect& letters, const Rect& frame, int axis) {
  const double before = frame.low[axis] - letters.low[axis];
  const double after = letters.high[axis] - frame.high[axis];
  return before > after ? Overhang{axis == 0 ? "left" : "top", before}
                        : Overhang{axis == 0 ? "right" : "bottom", after};
}

}  // namespace

std::optional<Finding> find_text_outside(const Inspector& inspector, const PreparedLayer& layer) {
  constexpr size_t kTries = 120;
  constexpr double kSlack = 1;
  if (!std::holds_alternative<Text>(layer.spec->content)) return {};
  const PreparedScene& scene = inspector.scene();
  const Rect frame = inspector.frame();
  const std::vector<Sighting> sightings = inspector.sightings(layer);
  const auto letters = [&](size_t i) { return letters_at(inspector, layer, sightings[i].instant->camera); };
  // A sign in the world leaves the frame as everything else does.
  const auto is_whole = [&](size_t i) {
    const auto rect = letters(i);
    return rect && overhang_of(*rect, frame, 0).pixels <= kSlack &&
           overhang_of(*rect, frame, 1).pixels <= kSlack;
  };
  if (!layer.spec->screen_space && first_where(sightings.size(), kTries, is_whole)) return {};

  // Text that scrolls or slides may cross an edge, but it must not rest there.
  const auto rests = [&](size_t i, int axis) {
    const size_t half_second = scene.settings().rate.count_in(0.5) + 1;
    const size_t first = std::min(i, sightings.size() - std::min(half_second, sightings.size()));
    const auto spot = [&](size_t k) {
      return sightings[std::min(k, sightings.size() - 1)].placement.origin[axis];
    };
    return std::abs(spot(first) - spot(i)) + std::abs(spot(first + half_second / 2) - spot(i)) +
               std::abs(spot(first + half_second) - spot(i)) <
           0.01;
  };
  const auto cut = [&](size_t i) -> std::optional<Overhang> {
    const auto rect = letters(i);
    for (const int axis : {0, 1}) {
      if (!rect || !rect->overlaps(frame) || layer.spec->repeat[axis]) continue;
      const Overhang overhang = overhang_of(*rect, frame, axis);
      if (overhang.pixels > kSlack && rests(i, axis)) return overhang;
    }
    return {};
  };
  const auto first = first_where(sightings.size(), kTries, [&](size_t i) { return cut(i).has_value(); });
  if (!first) return {};
  const Overhang overhang = *cut(*first);
  Finding found = inspector.finding_at(
      *sightings[*first].instant, "text", layer,
      fmt::format("runs {:.0f} px past the {} of the frame", overhang.pixels, overhang.side),
      R"(move it, make its "size" smaller, or wrap it with a "width")");
  found.harmless = level_of(layer) != nullptr;
  return found;
}

}  // namespace parallax
