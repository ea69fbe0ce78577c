#include "media/output/output.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "media/test_frames.h"

namespace parallax::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class OutputTest : public testing::Test {
 protected:
  void write(const FrameSource& source, const fs::path& name, int64_t scene_frames = 0,
             std::optional<Shard> shard = {}) {
    write_frames(source, {.path = work / name,
                          .threads = 3,
                          .scene_frames = scene_frames > 0 ? scene_frames : source.count(),
                          .shard = std::move(shard),
                          .note = [this](const std::string& note) { notes.push_back(note); }});
  }

  Workspace work;
  std::vector<std::string> notes;
};

TEST_F(OutputTest, PngFramesHoldThePixelsUnderTheirFrameNumbers) {
  for (const bool alpha : {false, true}) {
    TestFrames source({37, 11}, 20);
    source.first_number = 5;
    source.alpha = alpha;
    write(source, "out/");
    EXPECT_EQ(source.drawn, 20);
    EXPECT_EQ(work.list("out").size(), 20U);
    for (int i = 0; i < 20; ++i) {
      const RgbaImage written = read_with_stb(work / fmt::format("out/{:05}.png", i + 5));
      EXPECT_EQ(compare(written, draw_frame(source, i)).most, 0);
    }
  }
  EXPECT_THAT(notes, IsEmpty());
}

TEST_F(OutputTest, OnlyAFrameNumberInTheFileNameIsAPattern) {
  const TestFrames source({4, 4}, 2);
  for (const char* name : {"%04d/100%done.PNG", "%04d/5%-%03d.png", "%04d/%s%d.png", "%04d/%010d.png"}) {
    write(source, name);
  }
  EXPECT_THAT(work.list("%04d"), ElementsAre("%s0.png", "%s1.png", "0000000000.png", "0000000001.png",
                                             "100%done.PNG", "5%-000.png", "5%-001.png"));
}

TEST_F(OutputTest, AWholeRenderRemovesFramesPastItsEnd) {
  write(TestFrames({4, 4}, 4), "out/%02d.png");
  work.write("out/007.png", "another sequence");
  write(TestFrames({4, 4}, 2), "out/%02d.png");
  EXPECT_THAT(work.list("out"), ElementsAre("00.png", "007.png", "01.png"));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("removed 2 frames")));
}

TEST_F(OutputTest, ASelectionKeepsOtherFramesAndSaysSoUnlessItIsAShard) {
  write(TestFrames({4, 4}, 4), "out/");
  write(TestFrames({4, 4}, 2), "out/", 4, Shard{1, 2});
  write(TestFrames({4, 4}, 1), "out/", 4);
  EXPECT_EQ(work.list("out").size(), 4U);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("kept 3 other frames")));
}

TEST_F(OutputTest, APatternStandsForEveryFileThatItNames) {
  const fs::path layer = work.write("art/07.png", "art");
  for (const char* name : {"art/07.png", "art/%02d.png", "art/0%d.png"}) {
    EXPECT_THAT(existing_files(work / name), ElementsAre(layer)) << name;
  }
  for (const char* name : {"art/", "%02d.png", "art/08.png"}) {
    EXPECT_THAT(existing_files(work / name), ElementsAre()) << name;
  }
}

TEST_F(OutputTest, AFailedRenderLeavesOldOutputAsItWas) {
  TestFrames source({16, 16}, 30);
  source.failing_number = 25;
  for (const char* name : {"a.y4m", "a.hashes", "a.mp4", "a.mkv", "a.gif"}) {
    work.write(name, "old");
    EXPECT_EQ(error_of([&] { write(source, name); }), "cannot draw");
    EXPECT_EQ(work.read(name), "old");
    fs::remove(work / name);
  }
  work.write("00000.png", "old");
  EXPECT_EQ(error_of([&] { write(source, "./"); }), "cannot draw");
  EXPECT_EQ(error_of([&] { write(source, "new/frames/"); }), "cannot draw");
  EXPECT_EQ(work.read("00000.png"), "old");
  EXPECT_THAT(work.list(), ElementsAre("00000.png"));
}

TEST_F(OutputTest, HashesAreOfStraightRows) {
  for (const bool alpha : {false, true}) {
    TestFrames source({21, 9}, 19);
    source.first_number = 3;
    source.alpha = alpha;
    source.frame_rate = {30000, 1001};
    write(source, "a.hashes");
    std::string expected = "# parallax hashes 1 size=21x9 fps=30000/1001\n";
    for (int i = 0; i < 19; ++i) {
      const RgbaImage frame = draw_frame(source, i);
      const Digest hash = digest_of({reinterpret_cast<const char*>(frame.row(0)), 4 * frame.area()});
      expected += fmt::format("{} {}\n", i + 3, hash.hex());
    }
    EXPECT_EQ(work.read("a.hashes"), expected);
  }
}

TEST_F(OutputTest, Y4mDecodesToTheFrames) {
  const TestFrames source({38, 22}, 19);
  write(source, "a.y4m");
  ASSERT_EQ(work.run("ffmpeg -v error -i a.y4m -vf "
                     "scale=in_color_matrix=bt709:flags=accurate_rnd+full_chroma_int %d.png")
                .status,
            0);
  EXPECT_EQ(work.list().size(), 20U);
  for (int i = 0; i < 19; ++i) {
    EXPECT_LT(compare(read_with_stb(work / fmt::format("{}.png", i + 1)), draw_frame(source, i)).mean, 1.5);
  }
}

TEST_F(OutputTest, AnUnknownFormatGetsASuggestion) {
  EXPECT_THAT(error_of([] { check_output_name("a.hashs"); }), HasSubstr("did you mean \".hashes\"?"));
  EXPECT_THAT(error_of([] { check_output_name("frames"); }), HasSubstr("frames/ for PNG frames"));
}

}  // namespace
}  // namespace parallax::test
