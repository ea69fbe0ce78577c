#include "media/output/output.h"

#include <fmt/format.h>

#include <bit>
#include <random>

#include "base/hash.h"
#include "media/image/image_reader.h"
#include "media/image/png_writer.h"
#include "media/output/frame_index.h"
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

TEST_F(OutputTest, OnlyUntouchedFramesOfOursAreRemoved) {
  write(TestFrames({4, 4}, 6), "out/IMG_%04d.png");
  write(TestFrames({4, 4}, 1), "still.png");
  work.write("out/IMG_4711.png", work.read("still.png"));
  work.write("out/IMG_20240612.png", work.read("out/IMG_0003.png"));
  work.write("out/IMG_0004.png", work.read("out/IMG_0004.png") + "edited");
  work.write("out/IMG_0007.png", "not a picture");
  write(TestFrames({4, 4}, 2), "out/IMG_%04d.png");
  EXPECT_THAT(work.list("out"), ElementsAre("IMG_0000.png", "IMG_0001.png", "IMG_0004.png", "IMG_0007.png",
                                            "IMG_20240612.png", "IMG_4711.png"));
  EXPECT_THAT(notes,
              ElementsAre(HasSubstr("removed 3 frames"), HasSubstr("left IMG_0004.png and 3 other files")));
}

TEST_F(OutputTest, AFrameReplacesOnlyAnEarlierFrame) {
  const TestFrames source({4, 4}, 3);
  for (const std::string& mine : {encode_png(RgbaImage({6, 4})), std::string("notes")}) {
    work.write("out/00001.png", mine);
    EXPECT_THAT(error_of([&] { write(source, "out/"); }), HasSubstr("00001.png: frame 1 would replace this"));
    EXPECT_EQ(work.read("out/00001.png"), mine);
  }
  EXPECT_EQ(source.drawn, 0);
  // As an optimiser leaves it.
  write_png(work / "out/00001.png", draw_frame(source, 1));
  write(source, "out/");
  write(TestFrames({8, 8}, 3), "out/");
  EXPECT_EQ(read_with_stb(work / "out/00001.png").width(), 8);
}

TEST_F(OutputTest, AnIndexFindsTheFramesThatAListingDoes) {
  std::mt19937 random(3);
  const auto text = [&](size_t most) {
    std::string letters;
    for (auto length = random() % (most + 1); length > 0; --length) letters += "01_"[random() % 3];
    return letters;
  };
  for (int i = 0; i < 200; ++i) work.write("out/" + text(5) + "1.png", "");
  FrameIndex index;
  size_t found = 0;
  for (int i = 0; i < 100; ++i) {
    const FramePattern pattern{work / "out", text(2), 1 + i % 3, text(2) + ".png"};
    found += pattern.existing().size();
    EXPECT_EQ(pattern.existing(&index), pattern.existing()) << pattern.name(0);
  }
  EXPECT_GT(found, 100U);
}

TEST_F(OutputTest, AStillHoldsTheFirstFrame) {
  for (const bool alpha : {false, true}) {
    TestFrames source({37, 21}, 3);
    source.alpha = alpha;
    write(source, "a.png");
    RgbaImage frame = draw_frame(source, 0);
    EXPECT_EQ(compare(read_with_stb(work / "a.png"), frame).most, 0);
    source.draw(0, 1, [&](int, const Slice& slice) {
      for (int i = 0; i < frame.width() * slice.pixels.size.height; ++i) {
        const Pixel over_black = slice.pixels.pixels[i];
        frame.row(slice.top)[i] = {over_black.r, over_black.g, over_black.b, 255};
      }
    });
    for (const char* name : {"a.jpg", "a.JPEG"}) {
      write(source, name);
      EXPECT_LT(compare(read_with_stb(work / name), frame).mean, 1) << name;
    }
  }
}

TEST_F(OutputTest, APictureThatIsCompressedInPartsIsOnePng) {
  std::mt19937 random(5);
  for (int round = 0; round < 4; ++round) {
    // Rows of noise, of any height, make blocks of every kind that end at any bit.
    RgbaImage image({1024, 1100 + round});
    for (int band = 0; band < 3 * round; ++band) {
      Rgba* const start = image.row(static_cast<int>(random() % 1050));
      std::generate_n(start, random() % 40'000,
                      [&] { return std::bit_cast<Rgba>(static_cast<uint32_t>(random())); });
    }
    const std::string png = encode_png(image, PngEffort::kQuick, 3);
    EXPECT_TRUE(png == encode_png(image));
    EXPECT_EQ(compare(read_with_stb(work.write("a.png", png)), image).most, 0);
    // This decoder also tests the checksums.
    EXPECT_EQ(compare(read_image(work / "a.png"), image).most, 0);
  }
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
  source.failing_number = 24;
  for (const char* name : {"a.y4m", "a.hashes", "a.mp4", "a.mkv", "a.gif"}) {
    work.write(name, "old");
    EXPECT_EQ(error_of([&] { write(source, name); }), "cannot draw");
    EXPECT_EQ(work.read(name), "old");
    fs::remove(work / name);
  }
  write(TestFrames({8, 8}, 1), "./");
  const std::string old = work.read("00000.png");
  EXPECT_EQ(error_of([&] { write(source, "./"); }), "cannot draw");
  EXPECT_EQ(error_of([&] { write(source, "new/frames/"); }), "cannot draw");
  EXPECT_EQ(work.read("00000.png"), old);
  EXPECT_THAT(work.list(), ElementsAre("00000.png"));
}

TEST_F(OutputTest, HashesAreOfStraightRows) {
  for (const bool alpha : {false, true}) {
    TestFrames source({21, 9}, 19);
    source.first_number = 3;
    source.alpha = alpha;
    source.frame_rate = {30000, 1001};
    write(source, "a.hashes");
    std::string expected = "# parallax hashes 1 size=21x9 fps=30000/1001 revision=2\n";
    for (int i = 0; i < 19; ++i) {
      const RgbaImage frame = draw_frame(source, i);
      const Digest hash =
          parallax::digest_of({reinterpret_cast<const char*>(frame.row(0)), 4 * frame.area()});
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
