#include "sound/splice.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/maths.h"

namespace parallax {
namespace {

// Whether the wave runs on through the middle of these samples. The fourth difference takes out the tones,
// and leaves a spike at a step or a corner, which is compared with what it leaves on either side.
bool is_smooth(std::span<const Stereo> joint) {
  const size_t seam = joint.size() / 2;
  float at_seam = 0;
  float nearby = 0;
  for (size_t i = 4; i < joint.size(); ++i) {
    float& most = i >= seam && i < seam + 4 ? at_seam : nearby;
    for (const int side : {0, 1}) {
      const auto back = [&](size_t count) { return joint[i - count][side]; };
      most = std::max(most, std::abs(back(0) - 4 * back(1) + 6 * back(2) - 4 * back(3) + back(4)));
    }
  }
  return at_seam <= 1.5F * nearby + 0.02F * peak_of(joint);
}

// Whether the second half of these samples opens with a hit of its own, which must not be softened.
bool is_attack(std::span<const Stereo> joint) {
  const size_t seam = joint.size() / 2;
  return 4 * peak_of(joint.first(seam)) <= peak_of(joint.subspan(seam));
}

// `joint` has the end of one track and as much of the start of the next. `lead_in` is what the next has
// before its start: if that is a sound, the seam can be crossfaded, and otherwise it has to dip.
void mend(std::span<Stereo> joint, std::span<const Stereo> lead_in) {
  if (is_smooth(joint)) return;
  const bool dips = peak_of(lead_in) == 0 && !is_attack(joint);
  const int64_t half = std::ssize(lead_in);
  for (int64_t i = 0; i < half; ++i) {
    const float gain = cut_gain(i, half);
    for (const int side : {0, 1}) joint[i][side] += (lead_in[i][side] - joint[i][side]) * gain;
    if (dips) scale(joint[half + i], gain);
  }
}

// Tracks in a row, which may repeat. They are numbered on from one lap to the next.
struct Sequence {
  std::vector<Track> tracks;
  // When each begins in a lap.
  std::vector<int64_t> starts;
  // The length of a lap in samples. It need not be whole, so that a loop keeps time with its picture.
  double period = 0;
  // How far a mended seam reaches to either side.
  int64_t reach = kCutFade;

  const Track& track(int64_t number) const { return tracks[number % std::ssize(tracks)]; }
  int64_t start_of(int64_t number) const {
    const int64_t lap = number / std::ssize(tracks);
    return std::llround(static_cast<double>(lap) * period) + starts[number % std::ssize(tracks)];
  }
  int64_t number_at(int64_t time) const {
    const auto lap = static_cast<int64_t>(static_cast<double>(time) / period);
    int64_t number = std::max<int64_t>(lap - 1, 0) * std::ssize(tracks);
    while (start_of(number + 1) <= time) ++number;
    return number;
  }
};

// A short loop would be slow to decode again each time round.
std::shared_ptr<const Sequence> stored_if_short(std::shared_ptr<const Sequence> sequence) {
  if (sequence->period > 10 * kSampleRate) return sequence;
  Sequence copy = *sequence;
  for (int64_t i = 0; i < std::ssize(copy.tracks); ++i) {
    copy.tracks[i] = stored(copy.tracks[i], -copy.reach, copy.start_of(i + 1) - copy.start_of(i) + 1);
  }
  return std::make_shared<const Sequence>(std::move(copy));
}

SampleStream play_sequence(std::shared_ptr<const Sequence> sequence, int64_t first) {
  sequence = stored_if_short(std::move(sequence));
  // A seam is mended whole, even if only its end is wanted.
  const int64_t current = sequence->number_at(first - sequence->reach);
  const int64_t from = std::min(first, sequence->start_of(current + 1) - sequence->reach);
  SampleStream opened = sequence->track(current).play(from - sequence->start_of(current));
  const auto refill = [sequence, number = current, now = from,
                       stream = std::move(opened)](std::vector<Stereo>& samples) mutable {
    const int64_t reach = sequence->reach;
    const int64_t plain = sequence->start_of(number + 1) - reach - now;
    if (plain > 0) {
      samples.resize(std::min<int64_t>(plain, 1024));
      stream(samples);
    } else {
      samples.resize(2 * reach);
      std::vector<Stereo> lead_in(reach);
      stream(std::span(samples).first(reach));
      stream = sequence->track(++number).play(-reach);
      stream(lead_in);
      stream(std::span(samples).last(reach));
      mend(samples, lead_in);
    }
    now += std::ssize(samples);
  };
  return buffered(refill, first - from);
}

Track track_of(Sequence sequence, int64_t end) {
  const int64_t begin = std::min<int64_t>(sequence.tracks.front().begin, 0);
  return {begin, end, std::bind_front(play_sequence, std::make_shared<const Sequence>(std::move(sequence)))};
}

// One pass through a crossfaded list.
Track lap_of(const std::vector<Track>& tracks, int64_t overlap, bool fades_in, bool fades_out) {
  std::vector<Track> placed;
  int64_t start = 0;
  for (const Track& track : tracks) {
    const bool in = fades_in || &track != &tracks.front();
    const bool out = fades_out || &track != &tracks.back();
    const auto gain = [in, out, length = to_seconds(track.end), fade = to_seconds(overlap)](double time) {
      const double part = std::min(in ? time / fade : 1, out ? (length - time) / fade : 1);
      return part >= 1 ? 1 : maths::direction(std::max(part, 0.0) / 4).y;
    };
    placed.push_back(delayed(amplified(spliced({track}, false), gain), start));
    start += track.end - overlap;
  }
  return sum(std::move(placed));
}

}  // namespace

Track spliced(std::vector<Track> tracks, bool loop) {
  Sequence sequence{.tracks = std::move(tracks)};
  int64_t length = 0;
  for (const Track& track : sequence.tracks) {
    sequence.starts.push_back(length);
    sequence.reach = std::min(sequence.reach, track.end / 2);
    length += track.end;
  }
  sequence.period = static_cast<double>(loop ? length : kForever);
  if (!loop) {
    sequence.tracks.emplace_back();
    sequence.starts.push_back(length);
  }
  return track_of(std::move(sequence), loop ? kForever : length);
}

Track repeated(Track track, double period) {
  if (track.empty()) return track;
  const double samples = std::max(period * kSampleRate, 1.0);
  return track_of({{std::move(track)}, {0}, samples, std::min(kCutFade, static_cast<int64_t>(samples / 2))},
                  kForever);
}

Track crossfaded(const std::vector<Track>& tracks, int64_t overlap, bool loop) {
  if (overlap < kCutFade) return spliced(tracks, loop);
  Track first = lap_of(tracks, overlap, false, loop);
  if (!loop) return first;
  // Each lap overlaps the next, so the odd and the even ones are two loops.
  const int64_t period = first.end - overlap;
  Track alternate = lap_of(tracks, overlap, true, true);
  alternate.end = 2 * period;
  alternate = spliced({std::move(alternate)}, true);
  return sum({std::move(first), delayed(alternate, period), delayed(alternate, 2 * period)});
}

Track with_clean_start(Track track) {
  if (track.begin >= 0) return track;
  std::vector<Stereo> joint(2 * kCutFade);
  track.play(-kCutFade)(joint);
  if (is_attack(joint)) return track;
  return cut(std::move(track), to_seconds(kCutFade), INFINITY);
}

}  // namespace parallax
