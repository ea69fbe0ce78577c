#include "sound/sources.h"

#include <utility>

#include "base/problems.h"
#include "media/audio/clip_sound.h"
#include "media/clip/clip_file.h"
#include "sound/splice.h"

namespace parallax {
namespace {

template <typename Step>
auto located(const FileName& file, const Step& step) {
  try {
    return step();
  } catch (const Error& error) {
    file.location.fail("{}", error.what());
  }
}

Track with_gain(Track track, const Animated<double>& gain) {
  if (gain.always(0)) return {};
  if (gain.always(1)) return track;
  return amplified(std::move(track), [gain](double time) { return std::max(gain.at(time), 0.0); });
}

// One of a sound's files, from where it starts.
Track track_of_file(const Sound& sound, size_t index) {
  const FileName& file = sound.files[index];
  const double start = index == 0 ? sound.start : 0;
  Track track = delayed(located(file, [&] { return file_track(file.path); }), -to_samples(start));
  const double length = to_seconds(track.end);
  if (track.end <= 0) {
    file.location.fail("{}: \"start\" is {} s, but the sound lasts only {:.3f} s", file.path.string(), start,
                       start + length);
  }
  const int crossfades = sound.loop ? 2 : (index > 0 ? 1 : 0) + (index + 1 < sound.files.size() ? 1 : 0);
  if (crossfades * to_samples(sound.crossfade) > track.end) {
    file.location.fail("{}: it plays for only {:.3f} s; make \"crossfade\" at most {:g} s",
                       file.path.string(), length, std::floor(length / crossfades * 1000) / 1000);
  }
  return track;
}

}  // namespace

Track track_of(const Sound& sound, Problems& problems) {
  std::vector<Track> tracks;
  for (size_t i = 0; i < sound.files.size(); ++i) {
    problems.attempt([&] { tracks.push_back(track_of_file(sound, i)); });
  }
  if (tracks.size() < sound.files.size()) return {};
  return with_gain(crossfaded(tracks, to_samples(sound.crossfade), sound.loop), sound.gain);
}

Track track_of(const Video& video, Problems& problems) {
  if (video.rate || video.gain.always(0)) return {};
  ClipFacts clip;
  problems.attempt([&] { clip = located(video.file, [&] { return open_clip(video.file.path); })->facts(); });
  if (!clip.has_sound) return {};
  // Where the sound ends is known only by reading it, and it may begin before the picture.
  Track track = sum(
      {{-kCutFade, kForever, std::bind_front(play_clip_sound, video.file.path, clip.origin, video.speed)}});
  if (video.loop) track = repeated(std::move(track), clip.duration / video.speed);
  return with_gain(delayed(std::move(track), -to_samples(video.start / video.speed)), video.gain);
}

}  // namespace parallax
