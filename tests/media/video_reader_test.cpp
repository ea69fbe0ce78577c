// Videos that other programs wrote.
#include "media/video/video_reader.h"

#include <fmt/format.h>

#include "media/image/png_writer.h"
#include "media/test_frames.h"

namespace parallax::test {
namespace {

class VideoReaderTest : public testing::Test {
 protected:
  void ffmpeg(const std::string& arguments) { ASSERT_EQ(work.run("ffmpeg -v error " + arguments).err, ""); }
  RgbaImage first_frame(const fs::path& name) { return VideoReader(work / name).next().value(); }

  Workspace work;
};

TEST_F(VideoReaderTest, FollowsTheTagsForMatrixAndRange) {
  const RgbaImage source = draw_frame(TestFrames({64, 48}, 1), 0);
  write_png(work / "source.png", source);
  std::string outputs = "-pix_fmt yuv444p -qp 0 untagged.mp4";
  for (const char* matrix : {"smpte170m", "bt709"}) {
    for (const char* range : {"tv", "pc"}) {
      outputs += fmt::format(
          " -vf scale=out_color_matrix={0}:out_range={1} -colorspace {0} -color_range {1} -pix_fmt yuv444p10 "
          "-c ffv1 {0}-{1}.mkv",
          matrix, range);
    }
  }
  ffmpeg("-i source.png " + outputs);
  for (const char* name :
       {"untagged.mp4", "smpte170m-tv.mkv", "smpte170m-pc.mkv", "bt709-tv.mkv", "bt709-pc.mkv"}) {
    EXPECT_LE(compare(first_frame(name), source).most, 2) << name;
  }
}

TEST_F(VideoReaderTest, SitesChromaAtTheTopLeftIfToldTo) {
  // The blue difference steps up half way across and half way down, so the picture is its own transpose.
  std::string blue;
  for (int i = 0; i < 64; ++i) blue += i % 8 >= 4 && i / 8 >= 4 ? '\xa0' : '\x60';
  work.write("a.y4m", "YUV4MPEG2 W16 H16 F1:1 C420paldv\nFRAME\n" + std::string(256, '\x80') + blue +
                          std::string(64, '\x80'));
  const RgbaImage image = first_frame("a.y4m");
  for (int i = 0; i < 16; ++i) EXPECT_NEAR(image.row(12)[i].b, image.row(i)[12].b, 1) << i;
  EXPECT_EQ(image.row(8)[8], image.row(12)[12]);
}

TEST_F(VideoReaderTest, TurnsAVideoUpright) {
  using namespace std::string_literals;
  ffmpeg("-f lavfi -i testsrc=s=48x32:d=0.04 -c png a.mov");
  // The track's matrix, as a phone that is held upright writes it.
  const std::string zero(4, '\0');
  std::string bytes = work.read("a.mov");
  work.write("turned.mov",
             bytes.replace(bytes.rfind("tkhd") + 44, 20, zero + "\0\1\0\0"s + zero + "\xff\xff\0\0"s + zero));
  ffmpeg("-i turned.mov upright.png");
  EXPECT_EQ(first_frame("turned.mov").size(), (Size{32, 48}));
  EXPECT_EQ(compare(first_frame("turned.mov"), read_with_stb(work / "upright.png")).most, 0);
}

TEST_F(VideoReaderTest, KeepsTheAlphaOfVp8) {
  ffmpeg("-f lavfi -i color=red@0.5:s=16x16:d=0.04,format=yuva420p -c libvpx -auto-alt-ref 0 a.webm");
  EXPECT_NEAR(first_frame("a.webm").row(8)[8].a, 127, 3);
}

TEST_F(VideoReaderTest, GivesExactRatesFromMatroska) {
  ffmpeg("-f lavfi -i testsrc=s=16x16:d=0.2 -r 60000/1001 ntsc.mkv -r 100/3 thirds.mkv");
  EXPECT_EQ(VideoReader(work / "ntsc.mkv").rate(), (FrameRate{60000, 1001}));
  EXPECT_EQ(VideoReader(work / "thirds.mkv").rate(), (FrameRate{100, 3}));
}

TEST_F(VideoReaderTest, LeavesOutWhatAnEditListHides) {
  ffmpeg("-f lavfi -i testsrc=s=16x16:r=10:d=1 a.mp4");
  ffmpeg("-ss 0.4 -i a.mp4 -c copy trimmed.mp4");
  EXPECT_EQ(count_video_frames(work / "trimmed.mp4"), 6);
  VideoReader whole(work / "a.mp4");
  for (int i = 0; i < 4; ++i) whole.next();
  EXPECT_EQ(compare(first_frame("trimmed.mp4"), whole.next().value()).most, 0);
}

}  // namespace
}  // namespace parallax::test
