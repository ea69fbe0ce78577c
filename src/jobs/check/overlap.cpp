// Titles that rest on top of each other. Their bounds find the candidates, and their pixels decide, since the
// letters of two lines may interlock without touching.
#include "jobs/check/rules.h"

namespace parallax {
namespace {

// Each is tried against all the others.
constexpr size_t kMostTitles = 2000;

struct RestingText {
  explicit RestingText(const TextTrack& of) : track(&of) {
    for (size_t i = 0; i < of.samples.size(); ++i) {
      if (!of.rests(i)) continue;
      resting.emplace(of.samples[i].frame->number, &of.samples[i]);
      bounds = bounds.including(of.samples[i].letters);
    }
  }

  const TextTrack* track;
  // By frame.
  std::map<int64_t, const TextSample*> resting;
  Rect bounds;
};

// A second copy of the same words is a shadow or a glow.
bool same_words(const PreparedLayer& a, const PreparedLayer& b) {
  const auto* first = std::get_if<Text>(&a.spec->content);
  const auto* second = std::get_if<Text>(&b.spec->content);
  return first != nullptr && second != nullptr && !first->subtitles && !second->subtitles &&
         first->pieces == second->pieces;
}

// Whether some pixel has the ink of both, with no other layer to hide that of the one behind.
bool inks_meet(const TextTrack& back, const TextSample& under, const TextTrack& front,
               const TextSample& over) {
  constexpr int kInk = 100;
  const auto alone = [](const TextTrack& track, const TextSample& sample) {
    return track.inspector->draw(*sample.frame,
                                 [&](const PreparedLayer& other) { return &other == track.layer; });
  };
  LayerProbe lower = alone(back, under);
  LayerProbe upper = alone(front, over);
  LayerProbe cover = front.inspector->draw(*over.frame, [&](const PreparedLayer& other) {
    return &other != front.layer &&
           (front.inspector != back.inspector || front.inspector->can_hide(other, *back.layer));
  });
  for (const Box slice : slices_of(intersect(lower.box(), upper.box()))) {
    const Pixel* a = lower.draw(slice).pixels;
    const Pixel* b = upper.draw(slice).pixels;
    const Pixel* c = cover.draw(slice).pixels;
    for (int i = 0; i < slice.x.size() * slice.y.size(); ++i) {
      if (a[i].a >= kInk && b[i].a >= kInk && c[i].a < kCoveringAlpha) return true;
    }
  }
  return false;
}

std::optional<Finding> find_overlap(const RestingText& back, const RestingText& front) {
  const Inspector& inspector = *front.track->inspector;
  if (!back.bounds.overlaps(front.bounds) || !inspector.contains(*back.track->inspector) ||
      same_words(*back.track->layer, *front.track->layer)) {
    return {};
  }
  std::vector<std::pair<const TextSample*, const TextSample*>> shared;
  for (const auto& [frame, over] : front.resting) {
    const auto under = back.resting.find(frame);
    if (under != back.resting.end() && under->second->letters.overlaps(over->letters)) {
      shared.emplace_back(under->second, over);
    }
  }
  // It has to last, since one title may fade into another, or under a card.
  const size_t lasting =
      std::min(back.track->half_second_from(0).size(), front.track->half_second_from(0).size());
  if (shared.size() < lasting) return {};
  const auto meet = [&](size_t i) {
    return inks_meet(*back.track, *shared[i].first, *front.track, *shared[i].second);
  };
  constexpr size_t kTries = 4;
  const auto first = first_where(shared.size() - lasting + 1, kTries,
                                 [&](size_t i) { return meet(i) && meet(i + lasting - 1); });
  if (!first) return {};
  const Layer& other = *back.track->layer->spec;
  return inspector.finding_at(*shared[*first].second->frame, "overlap", *front.track->layer,
                              fmt::format("prints over {} ({})", other.title(), other.location.text()),
                              R"(move one of them, or put both in a group with "stack")");
}

}  // namespace

std::vector<Finding> find_overlapping_text(const std::vector<TextTrack>& tracks) {
  std::vector<RestingText> titles;
  for (const TextTrack& track : tracks) {
    if (level_of(*track.layer) == nullptr && titles.size() < kMostTitles) titles.emplace_back(track);
  }
  std::vector<Finding> findings;
  for (const RestingText& front : titles) {
    for (const RestingText& back : titles) {
      if (back.track->inspector == front.track->inspector && &back >= &front) continue;
      if (std::optional<Finding> found = find_overlap(back, front)) {
        findings.push_back(std::move(*found));
        break;
      }
    }
  }
  return findings;
}

}  // namespace parallax
