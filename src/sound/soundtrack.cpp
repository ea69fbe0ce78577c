#include "sound/soundtrack.h"

#include <map>
#include <utility>

#include "base/limits.h"
#include "base/problems.h"
#include "base/total.h"
#include "sound/ducking.h"
#include "sound/loudness.h"
#include "sound/sources.h"
#include "sound/splice.h"

namespace parallax {
namespace {

// What a trailer and all its shots share while their tracks are made.
struct Gathered {
  FrameRate rate;
  const Views& views;
  Problems problems;
  Total count{limits::kTrailerSounds, "sounds", "mix some of them into one file"};
  std::vector<fs::path> files;
  Digest settings;

  void add_file(const FileName& file) {
    count.add(1, file.location);
    files.push_back(file.path);
  }
  template <typename... Values>
  void add_settings(const Values&... values) {
    settings = key_of(settings, values...);
  }
};

// The cut at a scene's time 0 is left to whatever shows the scene, so that it is not faded twice.
Track shown_in(const Window& window, Track track) {
  return faded(cut(std::move(track), window.from > 0 ? window.from : -INFINITY, window.until), window);
}

// Makes the track of one scene, in that scene's time.
class SceneMixer {
 public:
  // The scene is shown until `end`, which may be past its own duration.
  SceneMixer(const Scene& scene, double end, Gathered& gathered)
      : scene_(scene), end_(end), gathered_(gathered) {
    if (const auto lap = scene.lap_at(gathered.rate); lap && end > *lap) lap_ = lap;
    gathered.add_settings(end, lap_.value_or(0), scene.loudness.value_or(0));
  }

  Track mix() {
    std::vector<Track> seen;
    for (size_t i = 0; i < scene_.shots.size(); ++i) seen.push_back(shot_track(i));
    add_videos(scene_.layers, {}, seen);
    std::vector<Track> tracks{with_picture(sum(std::move(seen)))};
    for (const Sound& sound : scene_.audio) tracks.push_back(sound_track(sound));
    return sum(std::move(tracks));
  }

 private:
  // The sound of shots and videos repeats when their picture does, while `audio` plays on.
  Track with_picture(Track track) const { return lap_ ? repeated(std::move(track), *lap_) : track; }

  Track shot_track(size_t index) {
    const Shot& shot = scene_.shots[index];
    Window window{shot.at, INFINITY, shot.transition.duration};
    double length = shot.duration;
    if (index + 1 < scene_.shots.size()) {
      window.until = shot.at + shot.duration;
      window.fade_out = scene_.shots[index + 1].transition.duration;
    } else {
      // The last shot runs on for as long as its trailer is shown.
      length = std::max(length, lap_.value_or(end_) - shot.at);
    }
    gathered_.add_settings(shot.name, shot.start, window.from, window.until, window.fade_in, window.fade_out);
    const double end = std::max(shot.scene->duration, shot.start + length);
    Track track = SceneMixer(*shot.scene, end, gathered_).mix();
    if (shot.scene->loudness) track = levelled(std::move(track), *shot.scene->loudness, to_samples(end));
    track = shown_in(window, delayed(std::move(track), to_samples(shot.at - shot.start)));
    seen_.emplace(shot.name, track);
    return track;
  }

  // `chain` is the groups that the layers are in.
  void add_videos(const std::vector<Layer>& layers, std::vector<const Layer*> chain,
                  std::vector<Track>& tracks) {
    const Views& views = gathered_.views;
    const bool in_solo = std::ranges::any_of(chain, [&](const Layer* group) { return views.solos(*group); });
    chain.push_back(nullptr);
    for (const Layer& layer : layers) {
      if (!views.shows(layer, in_solo)) continue;
      chain.back() = &layer;
      if (const auto* group = std::get_if<LayerGroup>(&layer.content))
        add_videos(group->layers, chain, tracks);
      if (const auto* video = std::get_if<Video>(&layer.content))
        tracks.push_back(video_track(*video, chain));
    }
  }

  // `chain` is the video's groups, and then its own layer.
  Track video_track(const Video& video, const std::vector<const Layer*>& chain) {
    Track track = delayed(track_of(video, gathered_.problems), to_samples(chain.back()->from));
    if (track.empty()) return track;
    gathered_.add_file(video.file);
    gathered_.add_settings(video.start, video.speed, video.loop, video.gain.curves[0].digest());
    Window shown{-INFINITY, INFINITY};
    for (const Layer* layer : chain) {
      gathered_.add_settings(layer->name, layer->from, layer->until, layer->fade_in, layer->fade_out);
      track = faded(std::move(track), {layer->from, layer->until, layer->fade_in, layer->fade_out});
      shown = {std::max(shown.from, layer->from), std::min(shown.until, layer->until)};
    }
    track = shown_in(shown, std::move(track));
    for (const Layer* layer : chain) seen_.emplace(layer->name, track);
    return track;
  }

  const Track& sound_track(const Sound& sound) {
    const auto [entry, is_new] = sounds_.try_emplace(&sound);
    if (is_new) entry->second = make_track(sound);
    return entry->second;
  }

  Track make_track(const Sound& sound) {
    // Named one by one, so that a new key does not compile until it is counted here.
    const auto& [name, files, crossfade, at, start, duration, loop, gain, fade_in, fade_out, duck] = sound;
    gathered_.add_settings(name, files.size(), crossfade, at, start, duration, loop, gain.curves[0].digest(),
                           fade_in, fade_out, duck.decibels);
    for (const FileName& file : files) gathered_.add_file(file);
    Track track = track_of(sound, gathered_.problems);
    const double length = std::min({duration, to_seconds(track.end), end_ - at});
    track = faded(std::move(track), {0, length, fade_in, fade_out});
    track = shown_in({at, at + duration}, delayed(std::move(track), to_samples(at)));

    std::vector<Activity> under;
    for (const Sound::Duck::Name& other : duck.under) {
      gathered_.add_settings(other.text);
      under.push_back(activity_named(other.text));
    }
    return under.empty() ? track : ducked(std::move(track), std::move(under), duck.decibels);
  }

  // The reader has made sure that this does not go round in a circle.
  Activity activity_named(const std::string& name) {
    if (const auto found = activities_.find(name); found != activities_.end()) return found->second;
    std::vector<Track> seen;
    for (auto [entry, last] = seen_.equal_range(name); entry != last; ++entry) seen.push_back(entry->second);
    std::vector<Track> tracks{with_picture(sum(std::move(seen)))};
    for (const Sound& sound : scene_.audio) {
      if (sound.name == name) tracks.push_back(sound_track(sound));
    }
    return activities_[name] = activity_of(cut(sum(std::move(tracks)), 0, end_));
  }

  const Scene& scene_;
  double end_;
  Gathered& gathered_;
  // If the scene's picture repeats: after how long.
  std::optional<double> lap_;
  // The tracks of shots and videos, by name.
  std::multimap<std::string, Track> seen_;
  std::map<const Sound*, Track> sounds_;
  std::map<std::string, Activity> activities_;
};

}  // namespace

SoundSource Soundtrack::source(std::function<void(const std::string&)> note) const {
  if (files.empty()) return {};
  return [whole = *this, note = std::move(note)](int64_t first, const RoundTrip& round_trip) {
    const Track track = with_clean_start(whole.mix);
    if (!whole.loudness) return limited(track, {}).play(first);
    const auto [limiter, lufs] = level_to(*whole.loudness, track, whole.length, round_trip);
    if (!std::isfinite(lufs)) {
      note("the sound is too quiet or too short to measure, so \"loudness\" leaves it as it is");
    } else if (std::abs(lufs - *whole.loudness) > 0.4) {
      note(fmt::format("the sound reaches {:.1f} LUFS, not {:g}, because its peaks must stay under -1 dB",
                       lufs, *whole.loudness));
    }
    return limited(track, limiter).play(first);
  };
}

Soundtrack soundtrack_of(const Scene& scene, const Views& views) {
  Gathered gathered{scene.rate, views};
  const int64_t length = samples_in(scene.frame_count(), scene.rate);
  Track mix = SceneMixer(scene, scene.rate.time_of(scene.frame_count()), gathered).mix();
  gathered.problems.raise();
  if (gathered.files.empty()) return {};
  return {cut(std::move(mix), 0, to_seconds(length)), length, scene.loudness, std::move(gathered.files),
          gathered.settings};
}

}  // namespace parallax
