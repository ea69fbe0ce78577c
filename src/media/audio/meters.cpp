#include "media/audio/meters.h"

#include <ebur128.h>

#include <new>
#include <vector>

#include "media/audio/resampler.h"

namespace parallax {

struct LoudnessMeter::State {
  // With a histogram, its memory does not grow with the sound's length.
  av::Owned<ebur128_state, ebur128_destroy> meter{
      av::allocated(ebur128_init(2, kSampleRate, EBUR128_MODE_I | EBUR128_MODE_HISTOGRAM))};
};

LoudnessMeter::LoudnessMeter() : state_(std::make_shared<State>()) {}

void LoudnessMeter::add(std::span<const Stereo> samples) {
  const auto* levels = reinterpret_cast<const float*>(samples.data());
  if (ebur128_add_frames_float(state_->meter.get(), levels, samples.size()) != 0) throw std::bad_alloc();
}

double LoudnessMeter::lufs() const {
  double lufs = 0;
  ebur128_loudness_global(state_->meter.get(), &lufs);
  return lufs;
}

// libebur128 can find true peaks too, but its short filter misses up to a decibel of bright sounds.
struct TruePeakMeter::State {
  Resampler resampler{4 * kSampleRate, "cannot measure the sound"};
  std::vector<Stereo> wave;
};

TruePeakMeter::TruePeakMeter() : state_(std::make_shared<State>()) {}

float TruePeakMeter::add(std::span<const Stereo> samples) {
  state_->wave.clear();
  if (!samples.empty()) state_->resampler.convert(*frame_of(samples, AV_SAMPLE_FMT_FLT), state_->wave);
  return peak_of(state_->wave);
}

}  // namespace parallax
