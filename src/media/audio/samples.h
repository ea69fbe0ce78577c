#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>

#include "base/frame_rate.h"

namespace parallax {

// All sound is mixed and written as stereo at this rate.
constexpr int kSampleRate = 48000;
using Stereo = std::array<float, 2>;

inline int64_t to_samples(double seconds) { return std::llround(seconds * kSampleRate); }
inline double to_seconds(int64_t samples) { return static_cast<double>(samples) / kSampleRate; }
// How many samples go with so many frames.
int64_t samples_in(int64_t frames, FrameRate rate);

inline void scale(Stereo& sample, float gain) { sample = {sample[0] * gain, sample[1] * gain}; }

// 4 ms: the fade that keeps a cut from clicking.
constexpr int64_t kCutFade = 192;
// Its gain, `step` samples into the `steps` that it takes to rise from 0 to 1.
float cut_gain(int64_t step, int64_t steps = kCutFade);

// The largest level on either side, without sign.
float peak_of(std::span<const Stereo> samples);

// Fills its argument with the samples that come next. It never runs out: after its sound, it gives silence.
using SampleStream = std::function<void(std::span<Stereo>)>;
using SampleTaker = std::function<void(std::span<const Stereo>)>;

// Passes on the stream's next `count` samples, `block` at a time.
void pump(const SampleStream& stream, int64_t count, const SampleTaker& take, int64_t block = 4800);

// Like pump, but gives what a player would decode from the output, which a lossy codec changes.
using RoundTrip = std::function<void(const SampleStream& stream, int64_t count, const SampleTaker& take)>;
inline void lossless_round_trip(const SampleStream& stream, int64_t count, const SampleTaker& take) {
  pump(stream, count, take);
}

// A scene's mix, as it is offered to a writer: a stream that begins at sample `first`.
// An empty function means that the scene has no sound.
using SoundSource = std::function<SampleStream(int64_t first, const RoundTrip& round_trip)>;

}  // namespace parallax
