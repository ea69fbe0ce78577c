#include "sound/listening.h"

#include <algorithm>
#include <complex>
#include <cstring>
#include <numbers>

#include "jobs/loaded_scene.h"
#include "sound/soundtrack.h"

namespace parallax::test {

Signal steady(double level) {
  return [level](double) { return level; };
}

Signal tone(double hertz, double level) {
  return [=](double t) { return level * std::sin(2 * std::numbers::pi * hertz * t); };
}

Signal click_at(double time) {
  return [time](double t) { return 0.8 * std::exp(-std::pow((t - time) * 4000, 2)); };
}

double Heard::peak(double from, double until) const {
  double most = 0;
  for (int64_t i = to_samples(from); i < to_samples(until); ++i)
    most = std::max<double>(most, std::abs(samples.at(i)));
  return most;
}

double Heard::level_of(double hertz, double time) const {
  std::complex<double> total;
  for (int64_t i = to_samples(time - 0.05); i < to_samples(time + 0.05); ++i) {
    total += double{samples.at(i)} * std::polar(1.0, 2 * std::numbers::pi * hertz * to_seconds(i));
  }
  return 2 * std::abs(total) / (0.1 * kSampleRate);
}

std::vector<double> Heard::clicks(double threshold) const {
  std::vector<double> times;
  for (auto here = samples.begin(); samples.end() - here > 200; ++here) {
    if (*here < threshold) continue;
    times.push_back(to_seconds(std::max_element(here, here + 200) - samples.begin()));
    here += 199;
  }
  return times;
}

double Heard::sharpest_bend() const {
  const auto sample = [&](int64_t i) { return i >= 0 && i < std::ssize(samples) ? samples[i] : 0; };
  float most = 0;
  for (int64_t i = -1; i <= std::ssize(samples); ++i) {
    most = std::max(most, std::abs(sample(i - 1) - 2 * sample(i) + sample(i + 1)));
  }
  return most;
}

fs::path SoundTest::make(const std::string& name, const Signal& signal, double seconds, int rate) const {
  std::vector<float> samples(std::lround(seconds * rate));
  for (size_t i = 0; i < samples.size(); ++i)
    samples[i] = static_cast<float>(signal(static_cast<double>(i) / rate));
  const auto word = [](size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
  const std::string_view data = bytes_of(samples);
  return folder_.write(name, "RIFF" + word(36 + data.size()) + "WAVEfmt " + word(16) + word(0x10003) +
                                 word(rate) + word(size_t{4} * rate) + word(0x200004) + "data" +
                                 word(data.size()) + std::string(data));
}

fs::path SoundTest::write_scene(const std::string& keys) const {
  return folder_.write("s.json", R"({"size": [16, 16], "fps": 10, )" + keys + "}");
}

Heard SoundTest::mix(const std::string& keys, double from, int64_t block) {
  const Soundtrack sound = soundtrack_of(read_scene(write_scene(keys), {}));
  const SoundSource source = sound.source([&](const std::string& note) { notes_.push_back(note); });
  Heard heard;
  if (!source) return heard;
  const auto keep = [&](std::span<const Stereo> samples) {
    for (const Stereo& sample : samples) heard.samples.push_back(sample[0]);
  };
  pump(source(to_samples(from), lossless_round_trip), sound.length - to_samples(from), keep, block);
  return heard;
}

Heard SoundTest::listen(const std::string& name) const {
  const std::string bytes = output_of("ffmpeg -v error -i " + name + " -af 'pan=mono|c0=c0' -f f32le -");
  Heard heard{std::vector<float>(bytes.size() / sizeof(float))};
  std::memcpy(heard.samples.data(), bytes.data(), bytes.size());
  return heard;
}

}  // namespace parallax::test
