// When layers show, times written as text, and loops that repeat.
#include "support/measure.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

class Timeline : public SceneTest {
 protected:
  static int red_at(const TestScene& scene, int64_t frame) { return scene.frame(frame).row(0)[0].r; }

  // Three shots, which start at 0, 4 and 6.5 s. The trailer ends at 9.5 s.
  static Scene trailer(const std::string& keys, const std::string& first = R"("2 bars")") {
    return scene_of(fmt::format(R"({{"tempo": {{"bpm": 120}}, "shots": [
      {{"name": "city", "scene": {{}}, "duration": {}}},
      {{"name": "boss-fight", "scene": {{}}, "duration": "6 beats"}},
      {{"name": "boss", "scene": {{}}, "duration": 3, "transition": {{"type": "fade", "duration": "1 beat"}}}}], {}}})",
                                first, keys));
  }
  static double from(const std::string& time, const std::string& first = R"("2 bars")") {
    return trailer(fmt::format(R"("layers": [{{"color": "red", "from": "{}"}}])", time), first)
        .layers[0]
        .from;
  }
};

TEST_F(Timeline, ALayerShowsFromItsStartUntilJustBeforeItsEnd) {
  const TestScene timed =
      scene({4, 4}, R"("fps": 10, "layers": [{"color": "white", "from": "0.1+0.2", "until": 0.7}])");
  for (int n = 0; n < 20; ++n) EXPECT_EQ(red_at(timed, n), n >= 3 && n < 7 ? 255 : 0) << n;
}

TEST_F(Timeline, FadesAreLinearAndMultiplyTheOpacity) {
  const TestScene faded = scene({4, 4}, R"("fps": 10, "layers": [
    {"color": "white", "opacity": 0.8, "from": 0.2, "until": 1.8, "fade": [0.4, 0.8]}])");
  for (int n = 0; n < 20; ++n) {
    const double share = std::clamp(std::min((n - 2) / 4.0, (18 - n) / 8.0), 0.0, 1.0);
    EXPECT_NEAR(red_at(faded, n), 204 * share, 0.6) << n;
  }
}

TEST_F(Timeline, ALayerWithoutAnEndFadesOutOnlyIfAskedTo) {
  EXPECT_EQ(red_at(scene({4, 4}, R"("fps": 10, "layers": [{"color": "white", "fade": 0.5}])"), 19), 255);
  EXPECT_EQ(red_at(scene({4, 4}, R"("fps": 10, "layers": [{"color": "white", "fade": [0, 0.5]}])"), 19), 51);
}

TEST_F(Timeline, AGroupFadesAsOnePicture) {
  const TestScene group = scene({4, 4}, R"("fps": 10, "layers": [
    {"fade": 1, "layers": [{"color": "red"}, {"color": "blue"}]}])");
  EXPECT_EQ(group.frame(4).row(0)[0], (Rgba{0, 0, 102, 255}));
}

TEST_F(Timeline, EverythingInALayerCountsFromItsStart) {
  art("sheet.png", noise_image({32, 8}));
  const auto starting_at = [&](double time) {
    return scene({48, 32}, fmt::format(R"("fps": 30, "layers": [{{"from": {}, "drift": [7, 0], "layers": [
      {{"from": 0.1, "sprite": {{"sheet": "sheet.png", "cell": [8, 8], "fps": 10}}, "rotation": {{"wave": [0, 30], "period": 0.7}},
        "position": [{{"t": 0, "value": [0, 4]}}, {{"t": 0.2, "value": [9, 4], "ease": "hold"}}, {{"t": 1, "value": [20, 9]}}],
        "gain": {{"wave": [1, 0.5], "period": 0.9}}}},
      {{"shapes": [{{"rect": [0, 20, 9, 9], "fill": {{"wave": ["red", "blue"], "period": 1}}}}]}}]}}])",
                                       time));
  };
  const TestScene early = starting_at(0);
  const TestScene late = starting_at(0.7);
  EXPECT_TRUE(is_all(late.frame(20), kBlackPixel));
  for (int n = 0; n < 39; ++n) EXPECT_EQ(max_difference(early.frame(n), late.frame(n + 21)), 0) << n;
}

TEST_F(Timeline, TimesComeFromShotsAndBeats) {
  const std::pair<const char*, double> kTimes[] = {{"city", 0},          {"city+0.5", 0.5},
                                                   {"city.end", 4},      {"boss-fight", 4},
                                                   {"boss-fight-1", 3},  {"boss-fight.end - 1 beat", 6.5},
                                                   {"boss", 6.5},        {" boss + 1 Bar ", 8.5},
                                                   {"end-2 beats", 8.5}, {"1 bar + 1.5 beats", 2.75},
                                                   {"1.25s", 1.25},      {"3", 3}};
  for (const auto& [text, seconds] : kTimes) EXPECT_DOUBLE_EQ(from(text), seconds) << text;
  EXPECT_DOUBLE_EQ(from("boss+1", "5"), 8.5) << "a longer first shot moves what comes later";
  EXPECT_DOUBLE_EQ(trailer(R"("duration": "boss.end + 1 bar")").duration, 11.5);
  EXPECT_DOUBLE_EQ(trailer(R"("duration": "10 bars")", R"("end - 6")").shots[1].at, 14);
}

TEST_F(Timeline, AShotsNameMeansTheSameMomentInsideALayerThatStartsLater) {
  const Scene named =
      trailer(R"("layers": [{"from": "boss-fight", "layers": [{"color": "red", "from": "1 beat",
    "until": "boss.end", "opacity": [{"t": "1 beat", "value": 0}, {"t": "boss", "value": 1}]}]}])");
  const Layer& inner = std::get<LayerGroup>(named.layers[0].content).layers[0];
  EXPECT_DOUBLE_EQ(inner.from, 4.5);
  EXPECT_DOUBLE_EQ(inner.until, 9.5);
  EXPECT_DOUBLE_EQ(inner.opacity.at(inner.own_time(5.75)), 0.5);
}

TEST_F(Timeline, TheEndFollowsTheCommandLine) {
  const auto read = [](const std::string& keys, const Overrides& overrides) {
    return scene_of(
        R"({"layers": [{"color": "red", "from": 2, "until": "end"}], "audio": [{"file": "a.wav", "at": "end-0.5"}], )" +
            keys + "}",
        {}, overrides);
  };
  EXPECT_EQ(read(R"("duration": 4)", {.duration = 1}).layers[0].until, 1);
  const std::string shots = R"("shots": [{"scene": {}, "duration": 4}])";
  EXPECT_EQ(read(shots, {.duration = 1}).layers[0].until, 4) << "a trailer is only cut off";
  EXPECT_EQ(read(shots, {.duration = 6}).layers[0].until, 6);
  const Scene repeated = read(R"("duration": 4, "loop": true)", {.repeat_to = 9});
  EXPECT_EQ(repeated.layers[0].until, 4);
  EXPECT_EQ(repeated.audio[0].at, 8.5);
}

TEST_F(Timeline, AClipsGainMayNameAnyShot) {
  const std::string gain = R"("gain": [{"t": "b", "value": 1}, {"t": "end", "value": 0}])";
  const Scene cut = scene_of(fmt::format(R"({{"shots": [{{"scene": {{}}, "duration": 1}},
    {{"name": "b", "video": "a.mp4", "duration": 1, {0}}}, {{"video": {{"file": "a.mp4", {0}}}, "duration": 1}}],
    "layers": [{{"video": {{"file": "a.mp4", {0}}}, "from": 0.5}}]}})",
                                         gain));
  const auto gain_at = [](const Layer& layer, double own) {
    return std::get<Video>(layer.content).gain.at(own);
  };
  EXPECT_DOUBLE_EQ(gain_at(cut.shots[1].scene->layers[0], 1), 0.5);
  EXPECT_DOUBLE_EQ(gain_at(cut.shots[2].scene->layers[0], 0), 0.5);
  EXPECT_DOUBLE_EQ(gain_at(cut.layers[0], 1.5), 0.5);
  EXPECT_EQ(cut.shots[1].scene->background.at(0), kClear) << "a clear clip shows the trailer's background";
}

TEST_F(Timeline, MistakesAreNamedWithTheirPlace) {
  EXPECT_THAT(error_of([] { from("cty+1"); }),
              testing::ContainsRegex(R"(scene.json:4:.*no shot is named "cty"; did you mean "city")"));
  EXPECT_THAT(error_of([] { from("city+"); }), HasSubstr("is no time"));
  EXPECT_THAT(error_of([] { from(""); }), HasSubstr("is no time"));
  EXPECT_THAT(error_of([] { from("city+boss"); }), HasSubstr("is no time"));
  EXPECT_THAT(error_of([] { from("2 barz"); }), HasSubstr("is no length of time"));
  for (const char* cycle : {R"("boss")", R"("city.end")", R"("end-1")"}) {
    EXPECT_THAT(error_of([&] { from("1", cycle); }), testing::ContainsRegex("scene.json:2:.*makes a cycle"));
  }
  EXPECT_THAT(error_in(R"("layers": [{"color": "red", "from": "2 beats"}])"), HasSubstr("needs a tempo"));
  EXPECT_THAT(error_in(R"("layers": [{"color": "red", "from": 1, "until": 1}])"), HasSubstr("never shows"));
  EXPECT_THAT(
      error_in(
          R"("shots": [{"name": "a", "scene": {}, "duration": 1}, {"name": "a", "scene": {}, "duration": 1}])"),
      HasSubstr("several shots are named"));
  EXPECT_THAT(error_in(R"("shots": [{"name": "end", "scene": {}, "duration": 1}])"),
              HasSubstr("another time"));
}

constexpr const char* kBall =
    R"("loop": true, "layers": [{"shapes": [{"circle": [0, 9], "radius": 4, "fill": "gold"}],
  "position": [{"t": 0, "value": [4, 0]}, {"t": 1, "value": [28, 0]}, {"t": 2, "value": [4, 0]}]}])";

TEST_F(Timeline, ALoopRepeatsForAsLongAsItIsShown) {
  const TestScene lap = scene({32, 18}, kBall);
  const TestScene shot(fmt::format(
      R"({{"size": [32, 18], "shots": [{{"start": 0.5, "duration": 6, "scene": {{"duration": 2, {}}}}}]}})",
      kBall));
  const TestScene repeated = scene({32, 18}, kBall, {.overrides = {.repeat_to = 7}});
  EXPECT_EQ(repeated.loaded().spec().frame_count(), 420);
  for (int n = 0; n < 360; n += 7) {
    EXPECT_EQ(max_difference(shot.frame(n), lap.frame((n + 30) % 120)), 0) << n;
    EXPECT_EQ(max_difference(repeated.frame(n), lap.frame(n % 120)), 0) << n;
  }
  EXPECT_THAT(error_of([&] {
                scene({4, 4}, R"("layers": [])", {.overrides = {.repeat_to = 7}});
              }),
              HasSubstr("\"loop\": true"));
}

TEST_F(Timeline, ALayerMayComeAndGoInALoop) {
  const TestScene blink = scene({4, 4}, R"("loop": true, "layers": [{"color": "white", "until": 1}])",
                                {.overrides = {.repeat_to = 4}});
  EXPECT_EQ(red_at(blink, 119), 0);
  EXPECT_EQ(red_at(blink, 120), 255);
}

TEST_F(Timeline, ACrossFadeKeepsASlowLayerSlow) {
  art("noise.png", noise_image({100, 8}));
  const auto clouds = [&](const char* loop, int speed, int x = 0) {
    return scene({40, 8},
                 fmt::format(R"("fps": 10, "loop": {}, "camera": {{"position": [{{"t": 0, "value": [0, 0]}},
      {{"t": 2, "value": [{}, 0]}}]}}, "layers": [{{"image": "noise.png", "repeat": "x", "position": [{}, 0]}}])",
                             loop, 2 * speed, x));
  };
  const TestScene faded = clouds(R"({"crossfade": 1})", 10);
  const TestScene open = clouds("false", 10);
  const TestScene lap_behind = clouds("false", 10, 20);
  EXPECT_THAT(faded.loaded().prepared().notes(), testing::ElementsAre(HasSubstr("cross-faded")));
  for (int n = 0; n < 20; ++n) {
    const RgbaImage own = open.frame(n);
    const RgbaImage behind = lap_behind.frame(n);
    const RgbaImage frame = faded.frame(n);
    const double share = std::max(n / 10.0 - 1, 0.0);
    for (int x = 0; x < 40; ++x) {
      ASSERT_NEAR(frame.row(3)[x].g, own.row(3)[x].g * (1 - share) + behind.row(3)[x].g * share, 1) << n;
      ASSERT_EQ(frame.row(3)[x].a, 255);
    }
  }
  // Within a tenth of its speed, a layer is nudged as ever.
  EXPECT_EQ(max_difference(clouds(R"({"crossfade": 1})", 47).frame(15), clouds("true", 47).frame(15)), 0);
}

TEST_F(Timeline, TurnedBandsCloseTheirLoop) {
  const TestScene bands =
      scene({80, 45}, R"("fps": 1000, "loop": true, "camera": {"velocity": [100, 0]}, "layers": [{
    "shapes": [{"circle": [20, 20], "radius": 12, "fill": "white"}], "period": [40, 40], "repeat": "xy",
    "rotation": 20, "bands": [{"from": 0, "to": 40, "factor": 0.4}]}])");
  // A thousandth of a second apart, so a tenth of a pixel.
  EXPECT_LT(max_difference(bands.frame(1999), bands.frame(0)), 40);
  EXPECT_GT(max_difference(bands.frame(1000), bands.frame(100)), 200);
}

}  // namespace
}  // namespace parallax::test
