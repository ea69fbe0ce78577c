#pragma once

#include <deque>
#include <list>

#include "media/audio/audio.h"
#include "media/audio/audio_reader.h"

namespace parallax {

// One clip, while it plays. Times are in samples from the scene's start.
class Voice {
 public:
  Voice(AudioClip clip, int64_t scene_end);

  // Adds its share to the samples that begin at time `now`. Each call goes on from the last one.
  void add_to(std::span<Stereo> mix, int64_t now);
  bool over(int64_t now) const { return now >= heard_until_; }

 private:
  std::span<const Stereo> read(int64_t place, int64_t most);
  float gain_at(int64_t time) const;

  AudioClip clip_;
  int64_t begin_;
  // Samples from the clip's `start` to the end of its file.
  int64_t period_;
  int64_t end_;
  // The part of it that its windows let through.
  int64_t heard_from_;
  int64_t heard_until_;
  std::optional<AudioReader> reader_;
  // All of a short loop, which would be slow to decode again each time round.
  std::vector<Stereo> kept_;
};

// Sums a scene's clips as they are decoded, and turns the sum down wherever it would clip.
class Mixer {
 public:
  // Times are in samples from the scene's start.
  Mixer(const std::vector<AudioClip>& clips, int64_t first, int64_t scene_end);

  std::vector<Stereo> next(int64_t count);

 private:
  std::vector<Stereo> sum_block();
  void limit_block();

  std::list<Voice> voices_;
  int64_t now_;
  // One block is summed early, so that the gain is already down when a peak arrives.
  std::vector<Stereo> ahead_;
  float gain_;
  std::deque<Stereo> ready_;
};

}  // namespace parallax
