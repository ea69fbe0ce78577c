#pragma once

#include <memory>
#include <span>

#include "media/audio/samples.h"

// Both meters follow EBU R 128, and take a sound a little at a time.
namespace parallax {

class LoudnessMeter {
 public:
  LoudnessMeter();

  void add(std::span<const Stereo> samples);
  // The integrated loudness so far. It is minus infinity for silence, and for less than 0.4 s.
  double lufs() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

// Finds the peaks of the wave between the samples as well as at them.
class TruePeakMeter {
 public:
  TruePeakMeter();

  // The peak of these samples. The last 16 or so count towards the next call's instead.
  float add(std::span<const Stereo> samples);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace parallax
