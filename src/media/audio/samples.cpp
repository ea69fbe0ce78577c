#include "media/audio/samples.h"

#include <algorithm>
#include <vector>

#include "base/maths.h"
#include "base/os/interrupt.h"
#include "media/libav.h"

namespace parallax {

int64_t samples_in(int64_t frames, FrameRate rate) {
  return av_rescale(frames, int64_t{kSampleRate} * rate.seconds, rate.frames);
}

float cut_gain(int64_t step, int64_t steps) {
  return static_cast<float>(
      maths::smoothstep((static_cast<double>(step) + 0.5) / static_cast<double>(steps)));
}

float peak_of(std::span<const Stereo> samples) {
  float peak = 0;
  for (const Stereo& sample : samples)
    peak = std::max(peak, std::max(std::abs(sample[0]), std::abs(sample[1])));
  return peak;
}

void pump(const SampleStream& stream, int64_t count, const SampleTaker& take, int64_t block) {
  std::vector<Stereo> samples;
  for (; count > 0; count -= block) {
    stop_if_interrupted();
    samples.resize(std::min(count, block));
    stream(samples);
    take(samples);
  }
}

}  // namespace parallax
