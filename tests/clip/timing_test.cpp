#include <algorithm>
#include <numeric>
#include <random>

#include "clip/numbered_clips.h"
#include "media/clip/clip_file.h"

namespace parallax::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kH264 =
    " -pix_fmt yuv420p -c:v libx264 -x264-params b-adapt=0:bframes=3:scenecut=0:keyint=24";

struct Encoding {
  const char* name;
  const char* file;
  const char* rate;
  std::string options;
};
void PrintTo(const Encoding& encoding, std::ostream* out) { *out << encoding.name; }

class EveryEncoding : public NumberedClips, public testing::WithParamInterface<Encoding> {};

TEST_P(EveryEncoding, MapsEqualRatesOneToOneInAnyOrder) {
  constexpr int kFrames = 75;
  const Encoding& encoding = GetParam();
  make(encoding.file, encoding.rate, kFrames, encoding.options);
  const std::string keys =
      fmt::format(R"("fps": "{}", "shots": [{{"video": "{}"}}])", encoding.rate, encoding.file);
  std::vector<int> frames(kFrames);
  std::iota(frames.begin(), frames.end(), 0);
  EXPECT_EQ(numbers_of(keys), frames);

  // Each alone, so that each is sought: about the keyframes, and at both ends.
  for (const int frame : {0, 1, 21, 22, 23, 24, 25, 47, 49, 60, 73, 74}) {
    EXPECT_EQ(number_in(TestScene(scene_with(keys), folder_ / "").frame(frame)), frame);
  }
  std::shuffle(frames.begin(), frames.end(), std::mt19937(1));
  const TestScene scene(scene_with(keys), folder_ / "");
  for (const int frame : frames) ASSERT_EQ(number_in(scene.frame(frame)), frame);
}

INSTANTIATE_TEST_SUITE_P(
    Clip, EveryEncoding,
    testing::Values(
        Encoding{"BFrames", "a.mp4", "60", kH264},
        Encoding{"OpenGop", "a.mp4", "30", std::string(kH264) + ":open-gop=1"},
        Encoding{"NtscInMatroska", "a.mkv", "60000/1001", std::string(kH264) + ":open-gop=1"},
        Encoding{"LateStart", "a.mkv", "60", std::string(kH264) + " -output_ts_offset 7.3"},
        Encoding{"EmptyEdit", "a.mp4", "30000/1001", std::string(kH264) + " -output_ts_offset 2"},
        Encoding{"Fragmented", "a.mp4", "30", std::string(kH264) + " -movflags frag_keyframe+empty_moov"},
        Encoding{"Hevc", "a.mp4", "24",
                 " -pix_fmt yuv420p10le -c:v libx265 -x265-params log-level=none:keyint=24:pools=none"},
        Encoding{"Vp8", "a.webm", "30", " -pix_fmt yuv420p -c:v libvpx -g 24"},
        Encoding{"Vp9WithoutDuration", "a.webm", "60", " -pix_fmt yuv420p -c:v libvpx-vp9 -g 24 -live 1"},
        Encoding{"Av1", "a.mp4", "30", " -pix_fmt yuv420p -c:v libaom-av1 -cpu-used 8 -g 24"},
        Encoding{"ProRes", "a.mov", "24000/1001", " -c:v prores -pix_fmt yuv422p10le"},
        Encoding{"Ffv1", "a.mkv", "25", " -c:v ffv1 -pix_fmt bgr0"},
        Encoding{"Y4m", "a.y4m", "30", " -pix_fmt yuv420p"}, Encoding{"Gif", "a.gif", "25", ""},
        Encoding{"Apng", "a.apng", "30", " -pix_fmt rgb24"},
        Encoding{"Webp", "a.webp", "25", " -c:v libwebp_anim -lossless 1 -pix_fmt bgra"}),
    testing::PrintToStringParamName());

using Timing = NumberedClips;

TEST_F(Timing, ShowsTheFrameThatIsOnScreenAtStartPlusSpeedTimesTime) {
  make("a.mp4", "30000/1001", 200, kH264);
  const std::vector<int> numbers = numbers_of(
      R"("fps": 50, "duration": 2, "layers": [{"video": {"file": "a.mp4", "start": 1.3, "speed": 1.7}}])");
  for (int i = 0; i < 100; ++i) EXPECT_EQ(numbers[i], (1300 + 34 * i) * 30 / 1001) << i;
}

TEST_F(Timing, FollowsAVariableRate) {
  // Frame n starts at n² / 100 s. FFmpeg 7 gives the last no length, so there is one to spare.
  for (const std::string file : {"a.mp4", "a.mkv"}) {
    make(file, "100", 21, std::string(",setpts=N*N -vsync passthrough") + kH264);
    const std::string keys = R"("fps": 100, "duration": 3.7, "layers": [{"video": ")" + file + R"("}])";
    const std::vector<int> numbers = numbers_of(keys);
    for (int i = 0; i < 370; ++i) ASSERT_EQ(numbers[i], static_cast<int>(std::sqrt(i))) << file << i;
    for (const int i : {168, 169, 323, 360}) {
      EXPECT_EQ(number_in(TestScene(scene_with(keys), folder_ / "").frame(i)), numbers[i]);
    }
  }
}

TEST_F(Timing, KnowsWhenKeyframesShow) {
  for (const char* file : {"a.mp4", "a.mkv"}) {
    make(file, "24", 75, kH264);
    const auto clip = open_clip(folder_ / file);
    EXPECT_EQ(clip->keyframe_before(1.99), 1) << file;
    EXPECT_EQ(clip->keyframe_before(2), 2) << file;
  }
}

TEST_F(Timing, LeavesOutWhatAnEditListCuts) {
  make("whole.mp4", "30", 90, kH264);
  output_of("ffmpeg -v error -ss 1 -i whole.mp4 -c copy a.mp4");
  std::vector<int> rest(60);
  std::iota(rest.begin(), rest.end(), 30);
  EXPECT_EQ(numbers_of(R"("fps": 30, "shots": [{"video": "a.mp4"}])"), rest);
}

TEST_F(Timing, MapsOneToOneAfterACopyOutOfMatroska) {
  make("a.mkv", "60", 90, kH264);
  output_of("ffmpeg -v error -i a.mkv -c copy a.mp4");
  std::vector<int> all(90);
  std::iota(all.begin(), all.end(), 0);
  EXPECT_EQ(numbers_of(R"("fps": 60, "shots": [{"video": "a.mp4"}])"), all);
}

TEST_F(Timing, LoopsOrHoldsAndCountsFromTheLayersStart) {
  make("a.mp4", "10", 4, kH264);
  const auto played = [&](const std::string& keys) {
    return numbers_of(R"("fps": 10, "duration": 0.7, "layers": [{"video": {"file": "a.mp4", )" + keys + "}]");
  };
  EXPECT_THAT(played(R"("start": 0.1})"), ElementsAre(1, 2, 3, 3, 3, 3, 3));
  EXPECT_THAT(played(R"("start": 0.1, "loop": true})"), ElementsAre(1, 2, 3, 0, 1, 2, 3));
  EXPECT_THAT(played(R"("start": 0.1}, "from": 0.3)"), ElementsAre(0, 0, 0, 1, 2, 3, 3));
  EXPECT_THAT(
      numbers_of(
          R"("fps": 10, "shots": [{"video": "a.mp4", "start": 0.2, "speed": 0.5}, {"video": "a.mp4"}])"),
      ElementsAre(2, 2, 3, 3, 0, 1, 2, 3));
}

TEST_F(Timing, CheckReportsALastFrameThatHolds) {
  make("a.mp4", "10", 10, kH264);
  folder_.write(
      "s.json",
      R"({"size": [80, 32], "variables": {"d": 1}, "shots": [{"video": "a.mp4", "duration": "{d}"}]})");
  output_of("parallax check s.json");
  EXPECT_THAT(output_of("parallax check s.json --set d=1.5 2>&1", 1),
              HasSubstr("holds the last frame of a.mp4, which is 1 s long, at 1.00 s"));
}

TEST_F(Timing, AnAnimatedImagePlaysAndLoops) {
  make("a.gif", "10", 3, "");
  make("a.png", "10", 3, " -f apng -pix_fmt rgb24");
  make("a.webp", "10", 3, " -c:v libwebp_anim -lossless 1 -pix_fmt bgra");
  for (const std::string file : {"a.gif", "a.png", "a.webp"}) {
    const std::string layers = R"("layers": [{"image": ")" + file + R"("}])";
    EXPECT_THAT(numbers_of(R"("fps": 10, "duration": 0.7, )" + layers), ElementsAre(0, 1, 2, 0, 1, 2, 0))
        << file;
    EXPECT_THAT(numbers_of(R"("fps": 10, "duration": 0.4, "loop": true, )" + layers),
                ElementsAre(0, 0, 1, 2));
  }
}

TEST_F(Timing, AVideoInALoopMustEndWhereItBegan) {
  make("a.mp4", "10", 3, kH264);
  const std::string loop =
      R"("fps": 10, "loop": true, "layers": [{"video": {"file": "a.mp4", "loop": true}}], )";
  EXPECT_THAT(numbers_of(loop + R"("duration": 0.6)"), ElementsAre(0, 1, 2, 0, 1, 2));
  EXPECT_THAT(error_in(loop + R"("duration": 0.5)"), HasSubstr("the loop cannot close"));
}

TEST_F(Timing, ALoopsCrossfadeLeadsAClipBackToItsStart) {
  make("a.mp4", "10", 40, kH264);
  const std::vector<int> numbers = numbers_of(
      R"("fps": 10, "duration": 2, "loop": {"crossfade": 0.5}, "layers": [{"video": {"file": "a.mp4", "start": 1}}])");
  EXPECT_EQ(numbers[0], 10);
  EXPECT_EQ(numbers[16], 26);
  EXPECT_EQ(numbers[19], 9);
}

TEST_F(Timing, PlaysASequenceFromItsLowestNumber) {
  make("%03d.png", "10", 4, " -start_number 7");
  const std::string shot = R"("fps": 20, "shots": [{"video": "%03d.png", "fps": 10}])";
  EXPECT_THAT(numbers_of(shot), ElementsAre(0, 0, 1, 1, 2, 2, 3, 3));
  EXPECT_THAT(error_in(R"("shots": [{"video": "%03d.png"}])"), HasSubstr(R"(give it an "fps")"));
  folder_.write("s.json", scene_with(shot));
  EXPECT_THAT(output_of("parallax render s.json -o 008.png 2>&1", 2), HasSubstr("the scene reads this file"));
  fs::remove(folder_ / "009.png");
  EXPECT_THAT(error_in(shot), HasSubstr("009.png is missing from the sequence"));
}

TEST_F(Timing, ThreadsAndShardsChangeNothing) {
  make("a.mp4", "60", 300, kH264);
  folder_.write("s.json", scene_with(R"("shots": [{"video": "a.mp4", "start": 0.4},
      {"video": "a.mp4", "speed": 3, "transition": "fade"}, {"duration": 3, "scene": {"background": "red"}}])"));
  output_of(
      R"(for n in 1 5; do for kind in hashes mp4; do parallax render s.json -o $n.$kind --threads $n; done; done
      cmp 1.hashes 5.hashes; cmp 1.mp4 5.mp4
      for i in 1 2 3; do parallax render s.json -o part$i.mp4 --shard $i/3; done
      parallax join part1.mp4 part2.mp4 part3.mp4 -o joined.mp4
      parallax diff 1.mp4 joined.mp4)");
  const std::vector<int> numbers = numbers_of(R"("shots": [{"video": "joined.mp4"}])");
  for (int i = 0; i < 240; ++i) ASSERT_EQ(numbers[i], 24 + i);
}

}  // namespace
}  // namespace parallax::test
