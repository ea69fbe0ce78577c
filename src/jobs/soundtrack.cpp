#include "jobs/soundtrack.h"

#include "base/limits.h"
#include "base/problems.h"

namespace parallax {
namespace {

// A shot's sound is that of its scene, from `start`, and fades in and out with its picture.
void move_into_trailer(AudioClip& clip, const Shot& shot, double fade_out) {
  const double scene_left = std::max(shot.scene->duration, shot.start + shot.duration) - clip.at;
  clip.duration = std::clamp(scene_left, 0.0, clip.duration.value_or(INFINITY));
  const double shift = shot.at - shot.start;
  clip.at += shift;
  for (AudioWindow& window : clip.windows) window.from += shift, window.to += shift;
  clip.windows.push_back({shot.at, shot.at + shot.duration, shot.transition.duration, fade_out});
}

std::vector<AudioClip> clips_of(const Scene& scene, Problems& problems) {
  std::vector<AudioClip> clips;
  for (const Sound& sound : scene.audio) {
    clips.push_back({sound.file.path, sound.at, sound.start, sound.duration, sound.loop, sound.gain,
                     sound.fade_in, sound.fade_out});
    try {
      check_audio({clips.back()});
    } catch (const Error& error) {
      problems.add(fmt::format("{}: {}", sound.file.location.text(), error.what()));
    }
  }
  for (size_t i = 0; i < scene.shots.size(); ++i) {
    const double fade_out = i + 1 < scene.shots.size() ? scene.shots[i + 1].transition.duration : 0;
    for (AudioClip& clip : clips_of(*scene.shots[i].scene, problems)) {
      move_into_trailer(clip, scene.shots[i], fade_out);
      clips.push_back(std::move(clip));
    }
    if (clips.size() > limits::kTrailerSounds) {
      scene.location.fail("the scene and its shots have too many sounds; the limit is {}",
                          limits::kTrailerSounds);
    }
  }
  return clips;
}

}  // namespace

std::vector<AudioClip> soundtrack_of(const Scene& scene) {
  Problems problems;
  std::vector<AudioClip> clips = clips_of(scene, problems);
  problems.raise();
  return clips;
}

}  // namespace parallax
