// Text that the frame cuts off. Text may cross a side of the frame on its way in or out, but it must not
// linger there, and each end of it must come into view at some time.
#include "jobs/check/edge.h"
#include "jobs/check/rules.h"

namespace parallax {
namespace {

// In output pixels.
constexpr double kSlack = 1;

// One side of the frame, and how a text stands to it.
class FrameSide {
 public:
  FrameSide(const TextTrack& track, int axis, bool high)
      : track_(track), frame_(track.inspector->viewport()), axis_(axis), high_(high) {}

  double overhang(const TextSample& sample) const {
    return high_ ? sample.letters.high[axis_] - frame_.high[axis_]
                 : frame_.low[axis_] - sample.letters.low[axis_];
  }

  // The samples in which this side cuts the text, and that is a fault.
  std::vector<const TextSample*> faults() const {
    const bool travels = scrolls();
    const bool lost = !ever_seen() && (!travels || starts_too_late());
    // Slow credits are slower than a title's drift, so text that scrolls has to stop.
    const double still = travels ? kRestingMovement / 25 : kRestingMovement;
    const auto cuts = [&](const TextSample& sample) {
      return overhang(sample) > kSlack && sample.letters.overlaps(frame_);
    };
    std::vector<const TextSample*> found;
    for (size_t i = 0; i < track_.samples.size(); ++i) {
      if (cuts(track_.samples[i]) && (lost || (std::ranges::all_of(track_.half_second_from(i), cuts) &&
                                               track_.movement(i, axis_, high_) <= still))) {
        found.push_back(&track_.samples[i]);
      }
    }
    return found;
  }

 private:
  // Whether it enters or leaves the frame along this axis, or crosses a good part of it.
  bool scrolls() const {
    const auto centre = [&](const TextSample& sample) { return sample.letters.centre()[axis_]; };
    const auto [least, most] = std::ranges::minmax(track_.samples, {}, centre);
    return centre(most) - centre(least) > frame_.size()[axis_] / 4 ||
           least.letters.high[axis_] <= frame_.low[axis_] || most.letters.low[axis_] >= frame_.high[axis_];
  }

  bool ever_seen() const {
    return std::ranges::any_of(track_.samples,
                               [&](const TextSample& sample) { return overhang(sample) <= kSlack; });
  }

  // Whether this end of a scrolling title had left the frame before the title began. An end that is still to
  // come is no fault, and neither is one that left before a shot began.
  bool starts_too_late() const {
    return track_.layer->spec->screen_space && track_.inspector->complete() &&
           overhang(track_.samples.back()) > overhang(track_.samples.front());
  }

  const TextTrack& track_;
  Rect frame_;
  int axis_;
  bool high_;
};

bool is_ever_whole(const TextTrack& track) {
  const Rect frame = track.inspector->viewport().grown({kSlack, kSlack});
  return std::ranges::any_of(track.samples, [&](const TextSample& sample) {
    return intersect(sample.letters, frame).size() == sample.letters.size();
  });
}

}  // namespace

std::optional<CutText> find_cut_text(const TextTrack& track) {
  const PreparedLayer& layer = *track.layer;
  // A sign in the world leaves the frame as everything else does.
  if (!layer.spec->screen_space && is_ever_whole(track)) return {};
  std::optional<CutText> worst;
  double most = 0;
  for (const int axis : {0, 1}) {
    for (const bool high : {true, false}) {
      const FrameSide side(track, axis, high);
      const auto faults = layer.spec->repeat[axis] ? std::vector<const TextSample*>() : side.faults();
      if (faults.empty() || side.overhang(*faults.front()) <= most) continue;
      most = side.overhang(*faults.front());
      worst = CutText{track.inspector->finding_at(
                          *faults.front()->frame, "text", layer,
                          fmt::format("runs {:.0f} px past the {} of the frame", most, side_name(axis, high)),
                          R"(move it, make its "size" smaller, or give it a "box" to fit into)"),
                      faults.front()->frame->number - track.step + 1,
                      faults.back()->frame->number + track.step - 1};
      worst->finding.harmless = level_of(layer) != nullptr;
    }
  }
  return worst;
}

}  // namespace parallax
