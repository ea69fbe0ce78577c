#include <sstream>

#include "base/maths.h"
#include "sound/listening.h"

namespace parallax::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Loudness : public SoundTest {
 protected:
  // Renders s.json, and holds the result to ffmpeg's meter.
  void expect_loudness(const std::string& output, double lufs) {
    std::istringstream summary(output_of(fmt::format(
        "parallax render s.json -o {0}; ffmpeg -nostats -i {0} -vn -af ebur128=peak=true -f null - 2>&1 | "
        "awk '$1 == \"I:\" || $1 == \"Peak:\" {{print $2}}'",
        output)));
    double measured = 0;
    double peak = 0;
    summary >> measured >> peak;
    EXPECT_NEAR(measured, lufs, 0.4) << output;
    EXPECT_LT(peak, -1) << output;
  }
};

TEST_F(Loudness, ASteadySoundIsOnlyTurnedUpOrDown) {
  // By the standard, this tone on both sides has as many LUFS as its peak has decibels.
  for (const double level : {0.002, 0.9}) {
    make("a.wav", tone(1000, level), 2);
    EXPECT_NEAR(mix(R"("duration": 2, "loudness": -20, "audio": [{"file": "a.wav"}])").peak(0, 2), 0.1,
                0.002);
  }
  const Heard shot =
      mix(R"("shots": [{"scene": {"duration": 2, "loudness": -20, "audio": [{"file": "a.wav"}]}}])");
  EXPECT_NEAR(shot.peak(0, 2), 0.1, 0.002);
}

TEST_F(Loudness, IsReachedInEveryCodecWhenDrumsMustBeLimited) {
  const auto drums = [](double t) {
    const double hit = std::exp(-40 * std::fmod(t, 0.4));
    return tone(220, 0.04)(t) + hit * (maths::random(1, to_samples(t)) - 0.5 + tone(60)(t));
  };
  make("a.wav", drums, 3);
  write_scene(R"("duration": 3, "loudness": -12, "audio": [{"file": "a.wav"}])");
  for (const char* output : {"x.wav", "x.mp4", "x.webm"}) expect_loudness(output, -12);
}

TEST_F(Loudness, IsMeasuredInStepWithThePlayer) {
  // A little late, this burst would fall into one more of the meter's blocks, and read 1 LU lower.
  make(
      "a.wav", [](double t) { return t > 1 && t < 1.1 ? tone(1000)(t) : 0; }, 2);
  write_scene(R"("duration": 2, "loudness": -16, "audio": [{"file": "a.wav"}])");
  for (const char* output : {"x.mp4", "x.webm"}) expect_loudness(output, -16);
}

TEST_F(Loudness, CountsThePeaksBetweenSamples) {
  // Each sample of the burst is 3 dB below the wave's crest.
  make(
      "a.wav",
      [](double t) { return t > 1 && t < 1.01 ? tone(12000, 0.9)(t + 1 / 96000.0) : tone(300, 0.1)(t); }, 2);
  write_scene(R"("duration": 2, "loudness": -14, "audio": [{"file": "a.wav"}])");
  expect_loudness("x.wav", -14);
}

TEST_F(Loudness, SaysSoWhenItIsOutOfReach) {
  make("silence.wav", steady(0), 1);
  make("click.wav", click_at(0.5), 1);
  EXPECT_EQ(mix(R"("duration": 1, "loudness": -14, "audio": [{"file": "silence.wav"}])").peak(0, 1), 0);
  EXPECT_LT(mix(R"("duration": 1, "loudness": -14, "audio": [{"file": "click.wav"}])").peak(0, 1), 0.89);
  EXPECT_THAT(notes_, ElementsAre(HasSubstr("too quiet"), HasSubstr("LUFS, not -14")));
}

TEST_F(Loudness, RealMusicReachesALoudTarget) {
  SKIP_WITHOUT_DATA();
  write_scene(fmt::format(R"("duration": 4, "loudness": -10, "audio": [{{"file": "{}", "start": 10}}])",
                          (data_dir() / "music/country.mp3").string()));
  expect_loudness("x.mp4", -10);
}

}  // namespace
}  // namespace parallax::test
