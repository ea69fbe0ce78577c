#include "jobs/check/text_tracks.h"

#include <set>

#include "base/maths.h"
#include "paint/texture.h"

namespace parallax {
namespace {

constexpr double kSecondsBetweenSamples = 0.125;
// Over all layers. Past this, samples are farther apart.
constexpr int64_t kMostSamples = 400'000;

int64_t count_texts(const PreparedScene& scene) {
  int64_t most_in_a_shot = 0;
  for (const auto& shot : scene.shots()) most_in_a_shot = std::max(most_in_a_shot, count_texts(*shot));
  return most_in_a_shot + std::ranges::count_if(scene.all_layers(), [](const PreparedLayer* layer) {
           return shows_text(*layer);
         });
}

std::optional<Rect> letters_at(const PreparedScene& scene, const PreparedLayer& layer,
                               const CameraPose& camera) {
  const Appearance appearance = layer.painter(moment_at(scene, scene.tree(), layer, camera));
  Rect ink;
  for (const Part& part : appearance.parts) {
    // What is blurred is a shadow.
    if (part.blur == 0)
      ink = ink.including(flipped(part.picture, layer.spec->flip, appearance.box)->traits().bounds);
  }
  ink = intersect(ink, appearance.box);
  const auto placement = place_layer(scene, layer, appearance.box, camera);
  if (!placement || ink.empty()) return {};
  return bounds_after(ink, [&](Vec2 p) { return placement->to_output(p); });
}

void add_tracks(const Inspector& inspector, const PreparedLayer& layer, int64_t step,
                std::vector<TextTrack>& tracks) {
  std::optional<int64_t> previous;
  for (const FrameSample& frame : inspector.frames()) {
    const double opacity = inspector.opacity_of(layer, frame);
    const auto letters = opacity > 0 ? letters_at(inspector.scene(), layer, frame.camera) : std::nullopt;
    if (!letters) continue;
    if (previous != frame.number - step) tracks.push_back({&inspector, &layer, step});
    tracks.back().samples.push_back({&frame, *letters, opacity});
    previous = frame.number;
  }
}

}  // namespace

bool shows_text(const PreparedLayer& layer) { return std::holds_alternative<Text>(layer.spec->content); }

std::span<const TextSample> TextTrack::half_second_from(size_t i) const {
  const int64_t steps = maths::ceil_div(inspector->scene().settings().rate.count_in(0.5), step);
  const size_t count = std::min(static_cast<size_t>(steps) + 1, samples.size());
  return std::span(samples).subspan(std::min(i, samples.size() - count), count);
}

double TextTrack::movement(size_t i, int axis, bool high) const {
  const auto side = [&](const TextSample& sample) {
    return (high ? sample.letters.high : sample.letters.low)[axis];
  };
  const auto [least, most] = std::ranges::minmax(half_second_from(i), {}, side);
  return (side(most) - side(least)) / inspector->viewport().size()[axis];
}

bool TextTrack::rests(size_t i) const {
  return samples[i].opacity >= 0.5 && samples[i].letters.overlaps(inspector->viewport()) &&
         std::max({movement(i, 0, false), movement(i, 0, true), movement(i, 1, false),
                   movement(i, 1, true)}) <= kRestingMovement;
}

TextTracks::TextTracks(const PreparedScene& scene, PageCache& pages) {
  const int64_t texts = count_texts(scene);
  if (texts == 0) return;
  const int64_t length = scene.spec().frame_count();
  const int64_t step = std::max(scene.settings().rate.count_in(kSecondsBetweenSamples),
                                maths::ceil_div(length * texts, kMostSamples));
  std::vector<int64_t> frames;
  for (int64_t frame = 0; frame < length; frame += step) frames.push_back(frame);
  inspectors_ = inspect(scene, frames, true, pages, 1);
  for (const auto& inspector : inspectors_) {
    for (const PreparedLayer* layer : inspector->drawn()) {
      if (shows_text(*layer)) add_tracks(*inspector, *layer, step, tracks_);
    }
  }
}

std::vector<int64_t> TextTracks::key_frames() const {
  // For each text, the frames in which it rests and is fully revealed.
  std::vector<std::vector<int64_t>> choices;
  for (const TextTrack& track : tracks_) {
    std::vector<double> weights;
    for (size_t i = 0; i < track.samples.size(); ++i) {
      const Vec2 size = track.samples[i].letters.size();
      weights.push_back(track.rests(i) ? size.x * size.y * track.samples[i].opacity : 0);
    }
    // Letters on their way in can reach further than they do at rest, so the last such frame is the measure.
    double most = 0;
    double opacity = 0;
    for (size_t i = 0; i < weights.size(); ++i) {
      if (weights[i] == 0 || track.samples[i].opacity < opacity) continue;
      most = weights[i];
      opacity = track.samples[i].opacity;
    }
    if (most == 0) continue;
    std::vector<int64_t>& frames = choices.emplace_back();
    for (size_t i = 0; i < weights.size(); ++i) {
      if (std::abs(weights[i] - most) <= most * 0.02) frames.push_back(track.samples[i].frame->number);
    }
  }
  // The briefest first, since a frame that suits it may suit the others too.
  std::ranges::stable_sort(choices, {}, &std::vector<int64_t>::size);
  std::set<int64_t> picked;
  for (const std::vector<int64_t>& frames : choices) {
    if (std::ranges::none_of(frames, [&](int64_t frame) { return picked.contains(frame); })) {
      picked.insert(frames[frames.size() / 2]);
    }
  }
  return {picked.begin(), picked.end()};
}

}  // namespace parallax
