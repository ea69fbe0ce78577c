#include <cstring>
#include <random>

#include "support/scenes.h"

namespace parallax::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr Rgba kRed{255, 0, 0, 255};
constexpr Rgba kBlue{0, 0, 255, 255};
constexpr Rgba kClear{0, 0, 0, 0};

// 64x32 at 10 fps. The transition lasts from frame 10 to frame 20.
TestScene two_shots(const std::string& transition, const std::string& first = R"("background": "red")",
                    const std::string& second = R"("background": "blue")") {
  return TestScene(fmt::format(R"({{"size": [64, 32], "fps": 10, "background": "transparent", "shots": [
      {{"scene": {{{}}}, "duration": 2}},
      {{"scene": {{{}}}, "duration": 2, "transition": {{"duration": 1, "type": {}}}}}]}})",
                               first, second, transition));
}

Rgba at(const RgbaImage& image, int x, int y) { return image.row(y)[x]; }

RgbaImage flat(Rgba color) {
  return image_of({64, 32}, [&](int, int) { return color; });
}

// The bounds of the pixels that pass a test.
Box ink(
    const RgbaImage& image, const std::function<bool(Rgba)>& test = [](Rgba p) { return p.r > 127; }) {
  Box box;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (test(at(image, x, y))) box = hull(box, {{x, x + 1}, {y, y + 1}});
    }
  }
  return box;
}

const std::vector<std::string> kTransitions{R"("fade")",
                                            R"("dip")",
                                            R"("wipe")",
                                            R"("slide")",
                                            R"("iris")",
                                            R"("wipe", "direction": "up")",
                                            R"("slide", "direction": "down")",
                                            R"("iris", "center": [0.1, 0.9])"};

TEST(Transition, StartsOnTheOldShotEndsOnTheNewAndIsNeverSeeThrough) {
  for (const std::string& kind : kTransitions) {
    const TestScene scene = two_shots(kind);
    EXPECT_EQ(scene.loaded().spec().frame_count(), 30);
    EXPECT_EQ(max_difference(scene.frame(10), flat(kRed)), 0) << kind;
    EXPECT_EQ(max_difference(scene.frame(20), flat(kBlue)), 0) << kind;
    for (int frame = 11; frame < 20; ++frame) {
      EXPECT_TRUE(ink(scene.frame(frame), [](Rgba p) { return p.a != 255; }).empty()) << kind << frame;
    }
  }
}

TEST(Transition, BetweenEqualTranslucentShotsShowsNoEdge) {
  const std::string glass = R"("background": "transparent", "layers": [{"color": "#00ff0080"}])";
  for (const std::string& kind : kTransitions) {
    if (kind == R"("dip")") continue;
    const TestScene scene = two_shots(kind, glass, glass);
    for (int frame = 10; frame <= 20; ++frame) {
      EXPECT_LE(max_difference(scene.frame(frame), flat({0, 255, 0, 128})), 2) << kind << frame;
    }
  }
}

TEST(Transition, AFadeMixesAndKeepsTheColourOfAShotThatFadesToNothing) {
  EXPECT_LE(max_difference(two_shots(R"("fade")").frame(12), flat({204, 0, 51, 255})), 1);
  const TestScene out = two_shots(R"("fade")", R"("background": "red")", R"("background": "transparent")");
  EXPECT_LE(max_difference(out.frame(15), flat({255, 0, 0, 128})), 1);
}

TEST(Transition, ADipPassesThroughItsColour) {
  const TestScene scene = two_shots(R"("dip", "color": "lime")");
  EXPECT_LE(max_difference(scene.frame(12), flat({153, 102, 0, 255})), 1);
  EXPECT_EQ(max_difference(scene.frame(15), flat({0, 255, 0, 255})), 0);
  EXPECT_LE(max_difference(scene.frame(18), flat({0, 102, 153, 255})), 1);
  EXPECT_EQ(max_difference(two_shots(R"("dip", "color": "transparent")").frame(15), flat(kClear)), 0);
}

TEST(Transition, AWipeTravelsInItsDirectionAndAClearShotRemovesTheOldOne) {
  const std::map<std::string, Box> left_over{{"left", {{0, 32}, {0, 32}}},
                                             {"right", {{32, 64}, {0, 32}}},
                                             {"up", {{0, 64}, {0, 16}}},
                                             {"down", {{0, 64}, {16, 32}}}};
  for (const auto& [direction, box] : left_over) {
    const RgbaImage half = two_shots(R"("wipe", "direction": ")" + direction + '"', R"("background": "red")",
                                     R"("background": "transparent")")
                               .frame(15);
    EXPECT_EQ(ink(half, [](Rgba p) { return p.a > 0; }), box) << direction;
  }
}

TEST(Transition, ASlideCarriesBothShotsAndAWipeNeither) {
  const std::string marked =
      R"("layers": [{"shapes": [{"rect": [40, 0, 4, 8], "fill": "red"}, {"rect": [4, 8, 4, 8], "fill": "lime"}]}])";
  const auto green = [](Rgba p) { return p.g > 127; };
  const RgbaImage slid = two_shots(R"("slide")", marked, marked).frame(15);
  EXPECT_EQ(ink(slid).x, (Span{8, 12}));
  EXPECT_EQ(ink(slid, green).x, (Span{36, 40}));
  const RgbaImage wiped = two_shots(R"("wipe")", marked, marked).frame(15);
  EXPECT_EQ(ink(wiped).x, (Span{40, 44}));
  EXPECT_EQ(ink(wiped, green).x, (Span{4, 8}));
}

TEST(Transition, AnIrisOpensRoundItsCentre) {
  const RgbaImage frame = two_shots(R"("iris")").frame(13);
  EXPECT_EQ(ink(frame, [](Rgba p) { return p.b > 127; }), (Box{{24, 40}, {8, 24}}));
  EXPECT_EQ(at(frame, 32, 16), kBlue);
  EXPECT_EQ(at(frame, 24, 8), kRed);
}

TEST(Transition, TheFirstShotComesInOverTheBackgroundAndTitlesStayOnTop) {
  for (const std::string& kind : kTransitions) {
    const TestScene scene(R"({"size": [64, 32], "fps": 10, "background": "blue",
        "layers": [{"shapes": [{"rect": [0, 0, 4, 4], "fill": "white"}]}],
        "shots": [{"scene": {"background": "red"}, "duration": 1, "transition": {"color": "blue", "type": )" +
                          kind + "}}]}");
    EXPECT_EQ(at(scene.frame(0), 32, 16), kBlue) << kind;
    EXPECT_EQ(at(scene.frame(5), 32, 16), kRed) << kind;
    for (int frame = 0; frame < 6; ++frame) {
      EXPECT_EQ(at(scene.frame(frame), 1, 1), (Rgba{255, 255, 255, 255})) << kind;
    }
  }
}

TEST(Shot, ShowsTheFramesThatItsSceneHasAlone) {
  const Workspace work;
  const std::string valley = R"({"size": [64, 32], "fps": 10, "duration": 3, "variables": {"speed": 5},
      "camera": {"velocity": ["{speed}", 0]}, "layers": [{"ridge": {"height": 20, "fill": "teal"}}]})";
  work.write("valley.json", valley);
  const TestScene trailer(
      R"({"size": [64, 32], "fps": 10, "shots": [{"scene": "valley.json", "duration": 0.3},
      {"scene": "valley.json", "start": 1.1, "set": {"speed": 37}}]})",
      work / "");
  const TestScene alone(valley, {}, {{.values = {{"speed", "37"}}}});
  EXPECT_EQ(trailer.loaded().spec().frame_count(), 22);
  for (int frame = 3; frame < 22; ++frame) {
    EXPECT_EQ(max_difference(trailer.frame(frame), alone.frame(frame + 8)), 0) << frame;
  }
}

TEST(Shot, ThatIncludesItselfShowsTheChain) {
  const Workspace work;
  work.write("a.json", R"({"shots": [{"scene": "b.json"}]})");
  work.write("b.json", R"({"shots": [{"scene": {"shots": [{"scene": "a.json"}]}}]})");
  EXPECT_THAT(work.run("parallax render a.json -o a.mp4").err,
              HasSubstr("includes itself: a.json -> b.json -> a.json"));
}

// A 320x180 trailer, seen in a 9:16 view that shows its x from 110 to 210.
RgbaImage upright(const std::string& layers, int frame = 0) {
  return TestScene(R"({"size": [320, 180], "fps": 10, "shots": [{"scene": {}, "duration": 4}], "layers": [)" +
                       layers + "]}",
                   {}, {.size = Size{100, 180}})
      .frame(frame);
}

TEST(NarrowFrame, KeepsEveryTitleThatFittedTheDesignWholeAndInside) {
  std::mt19937 random(4);
  for (int i = 0; i < 60; ++i) {
    const auto width = static_cast<int>(30 + random() % 260);
    const auto left = 4 + random() % (312 - width);
    const double align = static_cast<double>(random() % 3) / 2;
    const std::string location =
        i % 2 == 0 ? fmt::format(R"("position": [{}, 60])", left)
                   : fmt::format(R"("align": [{}, 0.5], "position": [{}, 0])", align,
                                 static_cast<double>(left) - align * static_cast<double>(320 - width));
    const Box box = ink(upright(
        fmt::format(R"({{"shapes": [{{"rect": [0, 0, {}, 60], "fill": "red"}}], {}}})", width, location)));
    EXPECT_TRUE(box.x.begin >= 0 && box.x.end <= 100 && box.x.size() >= std::min(width, 80) - 1)
        << width << location;
    // Cut off, it would have another shape.
    EXPECT_NEAR(box.y.size(), 60.0 * box.x.size() / width, 2) << width << location;
  }
}

TEST(NarrowFrame, KeepsTextInsideInAnyScene) {
  for (const char* location :
       {R"("position": [10, 10])", R"("align": [0.5, 0.5])", R"("align": [1, 1], "position": [-8, -8])"}) {
    const std::string json = fmt::format(
        R"({{"size": [320, 180], "duration": 1, "layers": [{{"text": {{"content": "THE LONG ROAD", "size": 32}}, {}}}]}})",
        location);
    const Box box = ink(TestScene(json, {}, {.size = Size{100, 180}}).frame());
    EXPECT_TRUE(box.x.begin > 0 && box.x.end < 100 && box.x.size() > 80) << location;
  }
}

TEST(NarrowFrame, LeavesBackdropsAndTitlesThatFit) {
  EXPECT_EQ(ink(upright(R"({"shapes": [{"rect": [0, 0, 320, 30], "fill": "red"}], "align": [0.5, 1]})")),
            (Box{{0, 100}, {150, 180}}));
  EXPECT_EQ(ink(upright(R"({"shapes": [{"rect": [0, 0, 200, 180], "fill": "red"}], "align": [0.5, 0]})")),
            (Box{{0, 100}, {0, 180}}));
  EXPECT_EQ(
      ink(upright(
          R"({"shapes": [{"rect": [0, 0, 20, 20], "fill": "red"}], "align": [1, 0], "position": [-8, 8]})")),
      (Box{{72, 92}, {8, 28}}));
  EXPECT_EQ(ink(upright(R"({"shapes": [{"rect": [130, 0, 20, 20], "fill": "red"}]})")),
            (Box{{20, 40}, {0, 20}}));
}

TEST(NarrowFrame, ShrinksAGroupAsOne) {
  const RgbaImage frame = upright(R"({"position": [60, 60], "layers": [
      {"shapes": [{"rect": [0, 0, 40, 40], "fill": "red"}]}, {"shapes": [{"rect": [40, 0, 160, 40], "fill": "blue"}]}]})");
  const Box logo = ink(frame);
  const Box words = ink(frame, [](Rgba p) { return p.b > 127; });
  EXPECT_TRUE(logo.x.begin > 0 && words.x.end < 100);
  EXPECT_NEAR(logo.x.end, words.x.begin, 1);
  EXPECT_EQ(logo.y, words.y);
}

TEST(NarrowFrame, LetsATitleSlideThroughWithoutStopping) {
  const std::string title = R"({"shapes": [{"rect": [0, 0, 200, 40], "fill": "red"}],
      "position": [{"t": 0, "value": [-200, 60]}, {"t": 3, "value": [320, 60]}]})";
  EXPECT_TRUE(ink(upright(title, 0)).empty());
  EXPECT_TRUE(ink(upright(title, 30)).empty());
  int last = 0;
  for (int frame = 2; frame < 30; frame += 2) {
    const Span x = ink(upright(title, frame)).x;
    EXPECT_GT(x.begin + x.end, last) << frame;
    last = x.begin + x.end;
  }
}

class Video : public testing::Test {
 protected:
  static constexpr int kRate = 48000;

  void run(const std::string& command) {
    const Outcome outcome = work.run("set -e; " + command);
    ASSERT_EQ(outcome.status, 0) << command << "\n" << outcome.err;
  }
  void make_sound(const std::string& name, const std::string& level, double seconds) {
    run(fmt::format("ffmpeg -v error -f lavfi -i \"aevalsrc='{}':s=44100:d={}\" {}", level, seconds, name));
  }
  std::vector<float> listen(const std::string& name) {
    const std::string bytes = work.run("ffmpeg -v error -i " + name + " -af 'pan=mono|c0=c0' -f f32le -").out;
    std::vector<float> samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    return samples;
  }
  std::string probe(const std::string& name, const std::string& entries) {
    return work
        .run("ffprobe -v error -select_streams v -count_frames -of csv=p=0 -show_entries stream=" + entries +
             " " + name)
        .out;
  }
  // The time and checksum of every decoded frame and block of sound.
  std::string decoded(const std::string& name) {
    return work.run("ffmpeg -v error -i " + name + " -f framecrc - | grep -v '^#'").out;
  }

  static std::vector<double> clicks_in(const std::vector<float>& samples) {
    std::vector<double> times;
    for (auto at = samples.begin(); samples.end() - at > 200; ++at) {
      if (*at < 0.3F) continue;
      times.push_back(static_cast<double>(std::max_element(at, at + 200) - samples.begin()) / kRate);
      at += 199;
    }
    return times;
  }
  static auto near(const std::vector<double>& times) {
    return testing::Pointwise(testing::DoubleNear(0.002), times);
  }

  void write_clicking_scene() {
    make_sound("click.wav", "0.8*exp(-pow((t-0.5)*4000,2))", 1);
    work.write("click.json", R"({"size": [32, 18], "fps": 30, "duration": 10, "variables": {"at": 0},
        "camera": {"velocity": [9, 0]}, "layers": [{"ridge": {"height": 12, "fill": "teal"}}],
        "audio": [{"file": "click.wav", "loop": true, "at": "{at}"}]})");
  }

  Workspace work;
};

TEST_F(Video, AClickIsOnTimeInEachOfFiftyShots) {
  write_clicking_scene();
  std::string shots;
  std::vector<double> times;
  for (int i = 0; i < 50; ++i) {
    shots += fmt::format(
        R"({}{{"scene": "click.json", "start": {}, "duration": 0.37, "transition": {{"type": "fade", "duration": 0.05}}}})",
        i > 0 ? "," : "", 0.3 + i % 5);
    times.push_back(0.2 + 0.32 * i);
  }
  work.write("trailer.json", R"({"size": [32, 18], "fps": 29.97, "shots": [)" + shots + "]}");
  run("parallax render trailer.json -o plain.mp4; parallax render trailer.json -o upload.mp4 --for youtube "
      "--size 32x18");
  for (const char* name : {"plain.mp4", "upload.mp4"}) {
    EXPECT_EQ(probe(name, "nb_read_frames,avg_frame_rate"), "30000/1001,481\n");
    EXPECT_THAT(clicks_in(listen(name)), near(times)) << name;
  }
}

TEST_F(Video, AShotsSoundIsTrimmedWithItAndFadesWithItsTransitions) {
  make_sound("level.wav", "0.4", 4);
  work.write("loud.json", R"({"duration": 4, "audio": [{"file": "level.wav", "fade_in": 2}]})");
  work.write("inner.json",
             R"({"shots": [{"scene": {}, "duration": 1}, {"scene": "loud.json", "start": 1, "duration": 3},
      {"scene": {}, "duration": 2, "transition": {"type": "wipe", "duration": 1}}]})");
  work.write("outer.json",
             R"({"size": [32, 18], "fps": 10, "shots": [{"scene": "inner.json", "start": 0.5}]})");
  run("parallax render outer.json -o out.mov");
  const std::vector<float> samples = listen("out.mov");
  ASSERT_EQ(samples.size(), 4.5 * kRate);
  for (const auto& [time, level] :
       std::map<double, double>{{0.49, 0}, {0.51, 0.2}, {1, 0.3}, {2, 0.4}, {3, 0.2}, {3.51, 0}}) {
    EXPECT_NEAR(samples[std::lround(time * kRate)], level, 0.005) << time;
  }
}

TEST_F(Video, SelectedFramesGetTheirOwnStretchOfSound) {
  write_clicking_scene();
  run("parallax render click.json -o some.mov --frames 42-101");
  EXPECT_EQ(listen("some.mov").size(), 2 * kRate);
  EXPECT_THAT(clicks_in(listen("some.mov")), near({0.1, 1.1}));
  EXPECT_THAT(work.run("parallax render click.json -o thin.mp4 --every 9").err, HasSubstr("has no sound"));
}

TEST_F(Video, EverySoundThatCannotBePlayedIsLocatedBeforeFrame0) {
  write_clicking_scene();
  work.write("bad.json", R"({"shots": [{"duration": 1, "scene": {"audio": [{"file": "gone.mp3"}]}}],
"audio": [{"file": "click.wav", "start": 5}]})");
  const Outcome outcome = work.run("parallax render bad.json -o out/bad.mp4");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("bad.json:1:57: gone.mp3"),
                                 HasSubstr("bad.json:2:20: click.wav: \"start\" is 5 s")));
  EXPECT_FALSE(fs::exists(work / "out"));
}

TEST_F(Video, HasExactlyItsFramesAtEveryCountAndRate) {
  write_clicking_scene();
  run(R"(for n in 1 2 3 31; do parallax render click.json -o $n.mp4 --fps 23.976 --duration $((n * 41708))e-6; done)");
  for (const int frames : {1, 2, 3, 31}) {
    EXPECT_EQ(probe(fmt::format("{}.mp4", frames), "r_frame_rate,nb_read_frames"),
              fmt::format("24000/1001,{}\n", frames));
  }
}

TEST_F(Video, APlatformSetsTheSizeAndRateThatTheUserHasNot) {
  work.write("s.json", R"({"size": [32, 18], "fps": 24, "duration": 0.1})");
  run("parallax render s.json -o short.mp4 --for shorts; parallax render s.json -o steam.mp4 --for steam "
      "--size 64x36");
  EXPECT_EQ(probe("short.mp4", "width,height,r_frame_rate,nb_read_frames"), "1080,1920,24/1,2\n");
  EXPECT_EQ(probe("steam.mp4", "width,height,r_frame_rate,nb_read_frames"), "64,36,30/1,3\n");
  EXPECT_THAT(work.run("parallax render s.json -o x.mp4 --for steam --fps 25").err,
              HasSubstr("steam does not take 25 fps; use 30"));
}

TEST_F(Video, JoinedShardsAreTheWholeRenderAndNeedNoOptionsRepeated) {
  write_clicking_scene();
  run(R"(options='--set at=0.25 --duration 9 --size 48x28'
      parallax render click.json -o whole.mp4 $options
      for i in 1 2 3; do parallax render click.json -o part$i.mp4 --shard $i/3 $options; done
      parallax join part3.mp4 part1.mp4 part2.mp4 -o joined.mp4 --scene click.json)");
  EXPECT_EQ(decoded("joined.mp4"), decoded("whole.mp4"));
  EXPECT_NEAR(clicks_in(listen("joined.mp4")).at(8), 8.75, 0.002);
}

TEST_F(Video, MoreShardsThanPiecesJoinToo) {
  write_clicking_scene();
  run(R"(for i in 1 2 3 4 5; do parallax render click.json -o part$i.webm --shard $i/5 --frames 10-16; done
      parallax join part?.webm -o joined.webm --scene click.json)");
  EXPECT_EQ(probe("joined.webm", "nb_read_frames"), "7\n");
  EXPECT_THAT(clicks_in(listen("joined.webm")), near({5.0 / 30}));
}

TEST_F(Video, JoinRefusesWhatIsNotOneWholeRender) {
  write_clicking_scene();
  work.write("mute.json", R"({"duration": 1, "variables": {"at": 0}})");
  run(R"(part() { parallax render --duration 0.2 -o "$@"; }
      part 1.mp4 click.json --shard 1/2; part 2.mp4 click.json --shard 2/2; part set.mp4 click.json --shard 2/2 --set at=1
      mkdir moved; cp click.* moved; part moved.mp4 moved/click.json --shard 2/2 --threads 1
      sed -i s/teal/gold/ moved/click.json; part gold.mp4 moved/click.json --shard 2/2)");
  const std::map<std::string, std::string> refusals{{"1.mp4", "part 2 of 2 is missing"},
                                                    {"1.mp4 2.mp4 moved.mp4", "both part 2"},
                                                    {"1.mp4 set.mp4", "another render"},
                                                    {"1.mp4 gold.mp4", "another render"},
                                                    {"1.mp4 2.mp4 --scene mute.json", "its sound is not"}};
  for (const auto& [words, message] : refusals) {
    const Outcome outcome = work.run("parallax join -o out.mp4 " + words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_FALSE(fs::exists(work / "out.mp4"));
  run("parallax join -o out.mp4 1.mp4 moved.mp4 --scene click.json");
}

TEST_F(Video, ShardsOfFramesAndHashesAddUpToTheWhole) {
  write_clicking_scene();
  run(R"(render() { parallax render click.json --frames 3-12 "$@"; }
      render -o whole/; render -o whole.hashes
      for i in 1 2 3; do render -o parts/ --shard $i/3; render -o $i.hashes --shard $i/3; done
      diff -r whole parts
      parallax join 3.hashes 1.hashes 2.hashes -o joined.hashes; cmp whole.hashes joined.hashes)");
  EXPECT_THAT(work.run("parallax join 1.hashes 3.hashes -o x.hashes").err,
              HasSubstr("part 2 of 3 is missing"));
}

TEST_F(Video, NoOutputReplacesOrRemovesAnInput) {
  work.write("plain.json", R"({"size": [8, 8], "fps": 1, "duration": 9})");
  run("parallax render plain.json -o art/ --frames 7; ln -s art link");
  const std::string before = work.read("art/00007.png");
  work.write("s.json",
             R"({"size": [4, 4], "fps": 1, "duration": 2, "shots": [{"duration": 2, "scene": {"layers": [
      {"layers": [{"scatter": {"count": 1, "items": [{"image": "art/00007.png"}]}}]}]}}]})");
  for (const std::string output :
       {"art/", "art", "art/%05d.png", "link/0000%d.png", "new/../art/00007.png"}) {
    EXPECT_THAT(work.run("parallax render s.json -o " + output).err, HasSubstr("the scene reads this file"))
        << output;
  }
  run("parallax render s.json -o art/%02d.png");
  EXPECT_EQ(work.read("art/00007.png"), before);
}

}  // namespace
}  // namespace parallax::test
