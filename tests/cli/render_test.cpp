// The render command, as a user meets it.
#include "media/image/image_reader.h"
#include "support/scenes.h"

namespace parallax::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Render : public ProgramTest {
 protected:
  void SetUp() override {
    folder_.write(
        "s.json",
        R"({"size": [96, 54], "fps": 30, "duration": 1, "variables": {"speed": 90}, "camera": {"velocity": ["{speed}", 0]},
        "layers": [{"gradient": {"stops": ["navy", "orange"]}}, {"ridge": {"height": 30, "fill": "#204"}}]})");
  }
};

TEST_F(Render, SelectsFramesAndNamesThemByNumber) {
  output_of("parallax render s.json -o a/b/%03d.png --frames 27-,4,0-9 --every 4");
  EXPECT_THAT(folder_.list("a/b"), ElementsAre("000.png", "004.png", "008.png", "029.png"));
  output_of("parallax render s.json -o still.png --at 0.1333");
  EXPECT_EQ(max_difference(read_image(folder_ / "still.png"), read_image(folder_ / "a/b/004.png")), 0);
}

TEST_F(Render, APosterIsTheFrameAtItsTimeAndReplacesOnlyAPoster) {
  output_of(R"(parallax render s.json -o x.mp4 --poster 0.1; parallax render s.json -o x.mp4 --poster 0.5
               parallax render s.json -o still.jpg --at 0.5)");
  EXPECT_EQ(max_difference(read_image(folder_ / "x.jpg"), read_image(folder_ / "still.jpg")), 0);
  const std::string still = folder_.read("still.jpg");
  EXPECT_THAT(output_of("parallax render s.json -o still.mp4 --poster 0 2>&1", 2),
              HasSubstr("still.jpg: the poster would replace this file"));
  EXPECT_EQ(folder_.read("still.jpg"), still);
  EXPECT_THAT(folder_.list(), ElementsAre("s.json", "still.jpg", "x.jpg", "x.mp4"));
}

TEST_F(Render, HashesAreWhatXxhsumSaysOfTheStraightRows) {
  folder_.write(
      "clear.json",
      R"({"size": [33, 17], "duration": 1, "background": "transparent", "layers": [{"haze": {"color": "teal"}}]})");
  for (const char* scene : {"s", "clear"}) {
    const std::string sum = output_of(fmt::format(R"(parallax render {0}.json -o x.png --frames 7
        parallax render {0}.json -o x.hashes
        ffmpeg -v error -i x.png -f rawvideo -pix_fmt rgba - | xxhsum -H2)",
                                                  scene));
    EXPECT_THAT(folder_.read("x.hashes"), HasSubstr("\n7 " + sum.substr(0, 32) + "\n"));
  }
}

TEST_F(Render, EveryThreadCountWritesTheSameBytes) {
  for (const char* name : {"x.hashes", "x.y4m", "x.mp4"}) {
    const std::string command = fmt::format("parallax render s.json --duration 9 -o {} --threads ", name);
    output_of(command + "1");
    const std::string alone = folder_.read(name);
    for (const char* threads : {"2", "16"}) {
      output_of(command + threads);
      EXPECT_TRUE(folder_.read(name) == alone) << name << threads;
    }
  }
}

TEST_F(Render, OverridesReachTheVideoAndTheJsonResult) {
  const std::string result = output_of(
      "parallax render s.json -o x.mp4 --size 64x36 --fps 29.97 --duration 0.5 --set speed=5 --json --quiet");
  EXPECT_THAT(result,
              testing::StartsWith(R"({"output":"x.mp4","frames":15,"width":64,"height":36,"fps":29.97)"));
  EXPECT_EQ(output_of("ffprobe -v error -count_frames -show_entries "
                      "stream=width,height,avg_frame_rate,nb_read_frames -of csv=p=0 x.mp4"),
            "64,36,30000/1001,15\n");
}

TEST_F(Render, AVideoHasThePngsColours) {
  folder_.write("bars.json",
                R"({"size": [192, 32], "duration": 0.2, "layers": [{"gradient": {"angle": 90, "steps": 6,
      "stops": ["red", "lime", "blue", "#e0b090", "#101418", "white"]}}]})");
  output_of(R"(parallax render bars.json -o x.mp4 && parallax render bars.json -o x.png
      ffmpeg -v error -i x.mp4 -frames:v 1 -vf scale=flags=accurate_rnd+full_chroma_int decoded.png)");
  const RgbaImage exact = read_image(folder_ / "x.png");
  const RgbaImage decoded = read_image(folder_ / "decoded.png");
  const auto patches = [](const RgbaImage& image) {
    return image_of({6, 1}, [&](int i, int) { return image.row(16)[32 * i + 16]; });
  };
  EXPECT_LE(max_difference(patches(exact), patches(decoded)), 3);
}

TEST_F(Render, ALogGetsPlainLinesAndATerminalABar) {
  const Outcome logged = folder_.run("parallax render s.json -o x.mp4");
  EXPECT_THAT(logged.err,
              testing::MatchesRegex("wrote x.mp4: 30 frames of 96x54 in [0-9.]+ s \\([0-9]+ fps\\)\n"));
  EXPECT_EQ(logged.out, "");
  EXPECT_EQ(folder_.run("parallax render s.json -o x.mp4 --quiet").err, "");
  // The reader is slow to start, so the render lasts long enough to draw its bar.
  const std::string shown = output_of(
      "TERM=xterm script -qec 'parallax render s.json --duration 60 -o - | (sleep 1; cat >/dev/null)' "
      "/dev/null");
  EXPECT_THAT(shown, testing::ContainsRegex("\r.*░.* [0-9]+/1800 frames  [0-9]+ fps  [0-9:]+ left"));
}

TEST_F(Render, BadUsageExitsTwoWithTheMend) {
  const std::pair<const char*, const char*> cases[] = {
      {"rendr s.json", R"(unknown command "rendr"; did you mean "render"?)"},
      {"render s.json", "--output is required"},
      {"render s.json -o x.png --thread 2", R"(did you mean "--threads"?)"},
      {"render s.json t.json -o x.png", R"(unexpected argument "t.json")"},
      {"render none.json -o x.png", "none.json: cannot read: No such file"},
      {"render s.json -o ''", "--output: the value is empty"},
      {"diff s.json s.json --report ''", "--report: the value is empty"},
      {"render s.json -o x.mp5", ".mp4"},
      {"render s.json -o x.mp4 --size 97x54", "use --size 98x54"},
      {"render s.json -o x.png --size 99999x2", "the limit is 16384"},
      {"render s.json -o x.png --frames 30", "there is no frame 30; the frames are 0 to 29"},
      {"render s.json -o x.png --frames 9-3", "not a frame or a range"},
      {"render s.json -o x.png --frames 1 --at 0", "not both"},
      {"render s.json -o x.png --at 5", "outside the scene"},
      {"render s.json -o x.mp4 --poster 5", "--poster: 5 s is outside the scene"},
      {"render s.json -o x.png --poster 0", "goes with a video"},
      {"render s.json -o x.mp4 --poster 0 --shard 1/2", "has no poster"},
      {"render s.json -o x.mp4 --for youtube,shorts", "use batch"},
      {"batch s.json -o x.mp4 --for youtube,shorts", "put {for} in it"},
      {"batch s.json -o '{for}.mp4'", "add --for"},
      {"batch s.json -o '{for}.mp4' --for youtube,sqare", R"(did you mean "square"?)"},
      {"render s.json -o x.png --duration nan", "--duration: expected a number"},
      {"render s.json -o x.png --threads 0", "--threads: expected a whole number from 1"},
      {"render s.json -o x.png --quality hihg", R"(did you mean "high"?)"},
      {"render s.json -o x.png --set sped=1", R"(did you mean "speed"?)"},
      {"render s.json -o - --json", "both write to standard output"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = folder_.run(std::string("parallax ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message)) << arguments;
  }
  EXPECT_THAT(folder_.list(), ElementsAre("s.json"));
}

TEST_F(Render, OddNamesWork) {
  output_of(
      R"(mkdir 'a: 100% 山' && cp s.json 'a: 100% 山/s %d.json' && parallax render 'a: 100% 山/s %d.json' -o 'take:1 50%.mp4' --set speed=1)");
  EXPECT_THAT(folder_.list(), ElementsAre("a: 100% 山", "s.json", "take:1 50%.mp4"));
}

}  // namespace
}  // namespace parallax::test
