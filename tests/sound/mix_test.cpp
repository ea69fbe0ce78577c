#include <numbers>
#include <random>

#include "sound/listening.h"

namespace parallax::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using Mix = SoundTest;

// A tone of 100 Hz bends by 0.0001 from sample to sample, and by 0.007 where it starts from silence. A cut in
// it bends by up to 1.
constexpr double kNoClick = 0.008;

void expect_levels(const Heard& heard, const std::vector<std::pair<double, double>>& levels) {
  for (const auto& [time, level] : levels) EXPECT_NEAR(heard.at(time), level, 0.001) << "at " << time;
}

TEST_F(Mix, GainAndFadesShapeASoundThatTheSceneCutsShort) {
  make("a.wav", steady(0.8), 9);
  expect_levels(
      mix(R"("duration": 5, "audio": [{"file": "a.wav", "at": 1, "gain": 0.5, "fade_in": 1, "fade_out": 2}])"),
      {{0.9, 0}, {1.5, 0.2}, {2.5, 0.4}, {4, 0.2}, {4.9999, 0}});
}

TEST_F(Mix, GainKeysCountFromAtUnlessTheyNameAShot) {
  make("a.wav", steady(0.4), 9);
  expect_levels(mix(R"("shots": [{"scene": {}, "duration": 4}, {"name": "b", "scene": {}, "duration": 2}],
      "audio": [{"file": "a.wav", "at": 1, "start": 2, "gain": [{"t": 1, "value": 1}, {"t": 2, "value": 0.5},
                                                              {"t": "b+1", "value": 2, "ease": "hold"}]}])"),
                {{2, 0.4}, {2.5, 0.3}, {3, 0.2}, {4.99, 0.2}, {5, 0.8}});
}

TEST_F(Mix, ShortAndLongLoopsKeepTime) {
  make("short.wav", click_at(0.5), 1);
  make("long.wav", click_at(0.5), 11, 8000);
  const Heard heard =
      mix(R"("duration": 16, "audio": [{"file": "short.wav", "start": 0.25, "duration": 3, "loop": true},
                                                       {"file": "long.wav", "at": 4, "loop": true}])");
  EXPECT_THAT(heard.clicks(), times_near({0.25, 1, 1.75, 2.5, 4.5, 15.5}, 0.00003));
}

TEST_F(Mix, AShotThatRunsOnKeepsItsLoopingSound) {
  make("a.wav", click_at(0.5), 1);
  const std::string shot = R"({"scene": {"duration": 1, "audio": [{"file": "a.wav", "loop": true}]}})";
  EXPECT_THAT(mix(R"("duration": 3, "shots": [)" + shot + "]").clicks(), times_near({0.5, 1.5, 2.5}, 0.0001));
  EXPECT_THAT(mix(R"("shots": [{"duration": 2, "start": 0.2, "scene": {"shots": [)" + shot +
                  R"(]}}, {"scene": {}, "duration": 1}])")
                  .clicks(),
              times_near({0.3, 1.3}, 0.0001));
}

TEST_F(Mix, ALoopRepeatsItsShotsWhileItsAudioPlaysOn) {
  make("a.wav", click_at(0.25), 5);
  make("b.wav", click_at(2.5), 3);
  folder_.write("loop.json", R"({"size": [16, 16], "fps": 10, "loop": true, "audio": [{"file": "b.wav"}],
      "shots": [{"duration": 1, "scene": {"audio": [{"file": "a.wav"}]}}]})");
  const std::vector<double> times{0.25, 1.25, 2.25, 2.5};
  EXPECT_THAT(mix(R"("shots": [{"scene": "loop.json", "duration": 3}])").clicks(), times_near(times, 0.0001));
  output_of("parallax render loop.json --repeat-to 3 -o x.wav");
  EXPECT_THAT(listen("x.wav").clicks(), times_near(times, 0.0001));
}

TEST_F(Mix, ALoudMixIsTurnedDownRatherThanClipped) {
  make("a.wav", tone(500, 0.8), 3);
  const Heard heard = mix(
      R"("duration": 3, "audio": [{"file": "a.wav"}, {"file": "a.wav", "at": 1, "duration": 0.5, "gain": 3}])");
  EXPECT_LT(heard.peak(0, 3), 0.8901);
  // The wave's shape is kept: a twelfth of the way round, a sine is at half its peak.
  expect_levels(heard, {{1.25 + 0.002 / 12, 0.445}, {0.5005, 0.8}, {2.9005, 0.8}});
}

TEST_F(Mix, NoCutLoopOrEndClicks) {
  make("a.wav", tone(100), 0.5125);
  make(
      "b.wav", [](double t) { return t < 0.4 ? tone(100)(t) : 0; }, 0.5);
  for (const std::string keys :
       {R"("at": 0.1)", R"("start": 0.0125)", R"("at": 0.3, "start": 0.0125, "duration": 0.11)",
        R"("loop": true)", R"("loop": true, "start": 0.0175)", R"("loop": true, "crossfade": 0.1)",
        R"("at": 1.1875)", R"("gain": [{"t": 0, "value": 1}, {"t": 0.1025, "value": 0, "ease": "hold"}])"}) {
    for (const std::string files :
         {R"("file": "a.wav")", R"("file": "b.wav")", R"("playlist": ["a.wav", "b.wav"])"}) {
      EXPECT_LT(mix(fmt::format(R"("duration": 1.3, "audio": [{{{}, {}}}])", files, keys)).sharpest_bend(),
                kNoClick)
          << files << ", " << keys;
    }
  }
}

TEST_F(Mix, ShotsCutWithoutAClickAndKeepASoundThatRunsThroughThem) {
  make("a.wav", tone(100), 2);
  folder_.write("a.json", R"({"duration": 2, "audio": [{"file": "a.wav"}]})");
  const auto cut_to = [&](double start) {
    return mix(fmt::format(R"("shots": [{{"scene": "a.json", "duration": 0.5025}},
                                        {{"scene": "a.json", "start": {}, "duration": 0.4975}}])",
                           start));
  };
  EXPECT_LT(cut_to(1.0075).sharpest_bend(), kNoClick);
  const Heard whole = cut_to(0.5025);
  for (int i = 0; i < 100; ++i)
    EXPECT_NEAR(whole.at(0.495 + i / 8000.0), tone(100)(0.495 + i / 8000.0), 1e-6);
}

TEST_F(Mix, AClickOnACutIsNotSoftened) {
  const auto impulse = [](double time) {
    return [time](double t) { return to_samples(t - time) == 0 ? 0.8 : 0; };
  };
  make("first.wav", impulse(0), 0.5);
  make("tiny.wav", impulse(0), 0.001);
  make("later.wav", impulse(0.5), 1);
  for (const std::string keys :
       {R"("file": "first.wav", "loop": true)", R"("file": "later.wav", "start": 0.5, "loop": true)",
        R"("playlist": ["first.wav", "tiny.wav"])",
        R"("file": "tiny.wav"}, {"file": "later.wav", "start": 0.5, "at": 0.5)"}) {
    const Heard heard = mix(R"("duration": 1, "audio": [{)" + keys + "}]");
    expect_levels(heard, {{0, 0.8}, {0.5, 0.8}});
    EXPECT_EQ(heard.clicks(0.001).size(), 2U) << keys;
  }
}

TEST_F(Mix, ASeamlessLoopOrPlaylistIsLeftAsItIs) {
  const auto wave = [](double t) { return tone(100)(t + 0.0025); };
  make("loop.wav", wave, 0.25);
  make("head.wav", wave, 0.123);
  make(
      "rest.wav", [&](double t) { return wave(t + 0.123); }, 0.127);
  make("resampled.wav", wave, 0.2, 44100);
  for (const std::string files :
       {R"("file": "loop.wav")", R"("playlist": ["head.wav", "rest.wav"])", R"("file": "resampled.wav")"}) {
    const Heard heard = mix(R"("duration": 1, "audio": [{"loop": true, )" + files + "}]");
    for (int i = 0; i < 900; ++i)
      ASSERT_NEAR(heard.at(i / 1000.0), wave(i / 1000.0), 0.001) << files << " at " << i;
  }
}

TEST_F(Mix, APlaylistCrossfadesAtEqualPowerAndLoops) {
  make("a.wav", tone(200), 3);
  make("b.wav", tone(500), 2);
  const Heard heard =
      mix(R"("duration": 11, "audio": [{"playlist": ["a.wav", "b.wav"], "crossfade": 1, "loop": true}])");
  const double half = 0.5 / std::numbers::sqrt2;
  const std::array<double, 3> levels[] = {{0.1, 0.5, 0},     {1.9, 0.5, 0},     {2.5, half, half},
                                          {3.5, half, half}, {4.5, 0.5, 0},     {5.5, half, half},
                                          {7.5, 0.5, 0},     {9.5, half, half}, {10.5, 0.5, 0}};
  for (const auto& [time, a, b] : levels) {
    EXPECT_NEAR(heard.level_of(200, time), a, 0.005) << time;
    EXPECT_NEAR(heard.level_of(500, time), b, 0.005) << time;
  }
  const Heard once = mix(R"("duration": 5, "audio": [{"playlist": ["a.wav", "b.wav"], "crossfade": 1}])");
  EXPECT_NEAR(once.level_of(500, 3.9), 0.5, 0.005);
  EXPECT_EQ(once.peak(4, 5), 0);
  EXPECT_THAT(
      error_of([&] {
        mix(R"("duration": 5, "audio": [{"playlist": ["a.wav", "b.wav"], "crossfade": 1.2, "loop": true}])");
      }),
      AllOf(HasSubstr("s.json:1:79: "), HasSubstr("make \"crossfade\" at most 1 s")));
}

TEST_F(Mix, DuckingFollowsTheVoiceFile) {
  make("music.wav", tone(200, 0.4), 1);
  for (const double begin : {1.0, 2.2}) {
    // Two words with a short pause, a long one, a third word, and hiss throughout.
    make(
        "voice.wav",
        [&](double t) {
          const double since = t - begin;
          const bool speaks =
              (since > 0 && since < 0.5) || (since > 0.9 && since < 1.5) || (since > 3.5 && since < 4);
          return tone(1000, speaks ? 0.3 : 0.003)(t);
        },
        7);
    const Heard heard = mix(
        R"("duration": 9, "audio": [{"file": "music.wav", "loop": true, "duck": {"under": "vo", "by": -20}},
                                                        {"name": "vo", "file": "voice.wav", "at": 1}])");
    for (const double time : {0.05, 0.7, 1.45, 3.55})
      EXPECT_NEAR(heard.level_of(200, 1 + begin + time), 0.04, 0.001) << time;
    for (const double time : {-0.4, 2.1, 3.1, 4.6})
      EXPECT_NEAR(heard.level_of(200, 1 + begin + time), 0.4, 0.001) << time;
    for (const double time : {-0.125, 1.75})
      EXPECT_NEAR(heard.level_of(200, 1 + begin + time), 0.13, 0.015) << time;
    EXPECT_NEAR(heard.level_of(1000, 1.2 + begin), 0.3, 0.001);
  }
}

TEST_F(Mix, ASoundDucksUnderSeveralSoundsAndShots) {
  make("music.wav", tone(200, 0.4), 1);
  make("hit.wav", tone(1000, 0.3), 0.5);
  const Heard heard = mix(R"("shots": [{"name": "mute", "scene": {}, "duration": 5},
                                       {"name": "boss", "scene": {"audio": [{"file": "hit.wav"}]}, "duration": 2}],
      "audio": [{"name": "hit", "file": "hit.wav", "at": 1}, {"name": "hit", "file": "hit.wav", "at": 3},
                {"file": "music.wav", "loop": true, "duck": {"under": ["hit", "boss", "mute"]}}])");
  for (const double time : {1.2, 3.2, 5.2}) EXPECT_NEAR(heard.level_of(200, time), 0.1, 0.001) << time;
  for (const double time : {0.5, 2.3, 4.3, 6.5}) EXPECT_NEAR(heard.level_of(200, time), 0.4, 0.001) << time;
}

TEST_F(Mix, MistakesAreLocated) {
  make("a.wav", steady(0), 1);
  const auto error = [&](const std::string& sounds) {
    return error_of([&] { mix("\"duration\": 1, \"audio\": [\n" + sounds + "]"); });
  };
  EXPECT_THAT(error(R"({"name": "voice", "file": "a.wav"}, {"file": "a.wav", "duck": {"under": "vioce"}})"),
              AllOf(HasSubstr("s.json:2:73: no sound"), HasSubstr("did you mean \"voice\"?")));
  EXPECT_THAT(error(R"({"name": "a", "file": "a.wav", "duck": {"under": "b"}},
                       {"name": "b", "file": "a.wav", "duck": {"under": ["a"]}})"),
              HasSubstr("s.json:2:50: a sound ducks under itself: b -> a -> b"));
  EXPECT_THAT(error(R"({"file": "a.wav", "playlist": ["a.wav"]})"), HasSubstr("not both"));
  EXPECT_THAT(error(R"({"at": 1})"), HasSubstr("\"file\" is missing"));
}

// Any range of frames has the very samples that the whole has, however they are asked for.
TEST_F(Mix, ARandomMixIsTheSameFromAnyTime) {
  make("a.wav", tone(130, 0.8), 0.71);
  make("b.wav", tone(470, 0.6), 1.33, 44100);
  make("c.wav", click_at(0.1), 0.6);
  std::mt19937 random(7);
  const auto up_to = [&](double most) { return most * static_cast<double>(random() % 1000) / 1000; };
  for (int round = 0; round < 6; ++round) {
    const auto sound = [&](const std::string& files) {
      return fmt::format(
          R"({{{}, "at": {}, "start": {}, "loop": {}, "crossfade": {}, "fade_in": {}, "gain": {{"wave": [0, {}], "period": 1}}}})",
          files, up_to(1), up_to(0.2), random() % 3 > 0, random() % 2 == 0 ? 0 : up_to(0.2), up_to(1),
          up_to(8));
    };
    const std::string keys = fmt::format(
        R"({} "shots": [{{"duration": 6, "start": {}, "scene": {{"loop": true, "shots": [{{"duration": 1.7, "scene": {{"audio": [{}]}}}}]}}}}],
           "audio": [{}, {}])",
        round == 0 ? R"("loudness": -9,)" : "", up_to(3), sound(R"("file": "a.wav")"),
        sound(R"("playlist": ["b.wav", "a.wav"], "duck": {"under": "c"})"),
        sound(R"("file": "c.wav", "name": "c", "duration": 2)"));
    const Heard whole = mix(keys);
    EXPECT_THAT(whole.peak(0, 6), AllOf(testing::Gt(0.1), testing::Lt(0.8901)));
    const Heard part = mix(keys, 3 + up_to(2.9), 77);
    EXPECT_TRUE(std::equal(part.samples.rbegin(), part.samples.rend(), whole.samples.rbegin())) << keys;
  }
}

}  // namespace
}  // namespace parallax::test
