#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>
#include <vector>

#include "media/audio/samples.h"
#include "support/workspace.h"

namespace parallax::test {

// A level for each time in seconds.
using Signal = std::function<double(double)>;
Signal steady(double level);
Signal tone(double hertz, double level = 0.5);
// A click at that time, a tenth of a millisecond wide.
Signal click_at(double time);

// One channel of a mix. Times are in seconds.
struct Heard {
  std::vector<float> samples;

  double at(double time) const { return samples.at(to_samples(time)); }
  double peak(double from, double until) const;
  // The amplitude of one frequency in the 0.1 s around a time.
  double level_of(double hertz, double time) const;
  // When each peak above the threshold comes.
  std::vector<double> clicks(double threshold = 0.3) const;
  // The sharpest bend in the wave, counting the silence around it. In a low tone, any click stands out.
  double sharpest_bend() const;
};

inline auto times_near(const std::vector<double>& times, double error) {
  return testing::Pointwise(testing::DoubleNear(error), times);
}

class SoundTest : public ProgramTest {
 protected:
  // Writes a mono WAV of floats.
  fs::path make(const std::string& name, const Signal& signal, double seconds, int rate = kSampleRate) const;
  // Writes s.json: a small scene at 10 frames a second, with these keys.
  fs::path write_scene(const std::string& keys) const;
  // That scene's mix, from a time to its end, read so many samples at a time.
  Heard mix(const std::string& keys, double from = 0, int64_t block = 4800);
  // A file's sound, as the ffmpeg program decodes it.
  Heard listen(const std::string& name) const;

  std::vector<std::string> notes_;
};

}  // namespace parallax::test
