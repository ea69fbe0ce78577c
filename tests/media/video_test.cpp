#include <fmt/format.h>

#include "base/hash.h"
#include "media/test_frames.h"
#include "media/video/join.h"
#include "media/video/video_reader.h"
#include "pixel/dither.h"

namespace parallax::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class VideoTest : public testing::Test {
 protected:
  void write(const FrameSource& source, const fs::path& name, Output output = {}) {
    output.path = work / name;
    write_frames(source, output);
  }

  std::vector<RgbaImage> read(const fs::path& name) {
    std::vector<RgbaImage> frames;
    VideoReader reader(work / name);
    while (auto frame = reader.next()) frames.push_back(std::move(*frame));
    return frames;
  }

  // The mean difference of the frame that differs most.
  double worst_difference(const fs::path& name, const FrameSource& source) {
    const std::vector<RgbaImage> frames = read(name);
    EXPECT_EQ(std::ssize(frames), source.count()) << name;
    double worst = 0;
    for (int64_t i = 0; i < std::min(std::ssize(frames), source.count()); ++i) {
      worst = std::max(worst, compare(frames[i], draw_frame(source, i)).mean);
    }
    return worst;
  }

  std::string probe(const std::string& name, const std::string& entries) {
    return work
        .run(fmt::format("ffprobe -v error -select_streams v -of default=nw=1 -show_entries {} {}", entries,
                         name))
        .out;
  }

  std::string frame_types(const std::string& name) {
    return work
        .run("ffprobe -v error -of default=nw=1:nk=1 -show_entries frame=pict_type " + name +
             " | tr -d '\\n'")
        .out;
  }

  std::vector<fs::path> write_parts(const FrameSource& source, const std::string& name, int count,
                                    Output output = {}) {
    std::vector<fs::path> parts;
    for (int index = count; index >= 1; --index) {
      output.shard = {index, count, "render " + name};
      parts.push_back(work / fmt::format("{}-{}", index, name));
      write(source, parts.back(), output);
    }
    return parts;
  }

  Workspace work;
};

TEST_F(VideoTest, Mp4HasEveryFrameAtEveryCountAndRate) {
  const FrameRate rates[] = {{60, 1}, {30000, 1001}, {24000, 1001}, {25, 2}, {1000, 1}, {1, 100}};
  for (int count = 1; count <= 42; ++count) {
    TestFrames source({32, 18}, count);
    source.frame_rate = rates[count % 6];
    write(source, "a.mp4");
    EXPECT_LT(worst_difference("a.mp4", source), 3) << count;
    EXPECT_EQ(VideoReader(work / "a.mp4").rate(), source.frame_rate);
  }
}

TEST_F(VideoTest, Mp4IsTaggedAndHasItsIndexFirst) {
  TestFrames source({32, 18}, 40);
  source.frame_rate = {30000, 1001};
  write(source, "take:1 %d.MP4");
  EXPECT_THAT(probe("./take*", "stream"),
              AllOf(HasSubstr("profile=High\n"), HasSubstr("color_range=tv\ncolor_space=bt709\n"),
                    HasSubstr("color_transfer=iec61966-2-1\ncolor_primaries=bt709\nchroma_location=left"),
                    HasSubstr("start_time=0.000000"), HasSubstr("duration=1.334667")));
  const std::string bytes = work.read("take:1 %d.MP4");
  EXPECT_LT(bytes.find("moov"), bytes.find("mdat"));
  EXPECT_EQ(read("take:1 %d.MP4").size(), 40U);
}

TEST_F(VideoTest, FlatColorsDecodeWithinThreeLevels) {
  const std::vector<Pixel> colors{{255, 0, 0, 255},    {0, 255, 0, 255},     {0, 0, 255, 255},
                                  {0, 0, 0, 255},      {255, 255, 255, 255}, {40, 70, 140, 255},
                                  {250, 170, 120, 255}};
  TestFrames source({32 * 7, 32}, 5);
  source.paint = [&](int x, int, int64_t) { return colors[x / 32]; };
  for (const std::string name : {"a.mp4", "a.webm", "a.mov", "a.mkv", "a.y4m", "a.gif"}) {
    write(source, name);
    for (const RgbaImage& frame : read(name)) {
      for (int i = 0; i < 7; ++i) {
        const Rgba seen = frame.row(16)[32 * i + 16];
        const Pixel meant = colors[i];
        EXPECT_LE(
            std::max({std::abs(seen.r - meant.r), std::abs(seen.g - meant.g), std::abs(seen.b - meant.b)}), 3)
            << name << i;
      }
    }
  }
}

TEST_F(VideoTest, BytesDoNotDependOnThreads) {
  TestFrames source({32, 32}, 300);
  source.cuts = {70, 110};
  for (const std::string extension : {".mp4", ".webm", ".mov", ".mkv", ".gif"}) {
    write(source, "one" + extension);
    write(source, "five" + extension, {.threads = 5});
    EXPECT_TRUE(work.read("one" + extension) == work.read("five" + extension)) << extension;
  }
}

TEST_F(VideoTest, KeyframesFallOnCutsAndPieceStarts) {
  TestFrames source({32, 18}, 300);
  source.cuts = {70, 110, 111};
  write(source, "a.mp4");
  const std::string types = frame_types("a.mp4");
  std::vector<size_t> keyframes;
  for (size_t at = types.find('I'); at != types.npos; at = types.find('I', at + 1)) keyframes.push_back(at);
  EXPECT_THAT(keyframes, testing::ElementsAre(0, 70, 110, 111, 150, 225));
  EXPECT_THAT(types, HasSubstr("BBBBBBBP"));
}

TEST_F(VideoTest, PiecesPlannedForDifferentMotionDecodeUnderOneHeader) {
  TestFrames source({48, 32}, 400);
  const Motion motions[] = {{}, {{5, 0}}, {{0, 90}}, {{5, 0}, 2}};
  source.claim = [&](int64_t number) { return motions[number / 100]; };
  for (const Quality quality : {Quality::kDraft, Quality::kStandard, Quality::kHigh}) {
    write(source, "a.mp4", {.quality = quality});
    EXPECT_LT(worst_difference("a.mp4", source), 4);
  }
  const std::string types = frame_types("a.mp4");
  EXPECT_EQ(types.substr(100, 9), "IBBBBBBBP");
  EXPECT_EQ(types.substr(200, 6), "IBBBBP");
  EXPECT_EQ(types.substr(300, 5), "IBBBP");
}

TEST_F(VideoTest, ADarkSkyKeepsItsDitherBehindWhatMoves) {
  TestFrames source({128, 160}, 140);
  const auto sky_at = [](double y) { return 12 + y / 40; };
  source.paint = [&](int x, int y, int64_t n) {
    const auto level = static_cast<uint8_t>(y < 128 ? sky_at(y) + (bayer_rank(x, y) + 0.5) / 64
                                                    : (x + 2 * static_cast<int>(n)) % 32 * 6);
    return Pixel{level, level, level, 255};
  };
  write(source, "a.mp4");
  write(source, "a.y4m");
  const std::vector<RgbaImage> coded = read("a.mp4");
  const std::vector<RgbaImage> exact = read("a.y4m");
  for (const int n : {0, 35, 69, 139}) {
    for (int top = 0; top < 112; top += 8) {
      double error = 0;
      for (int i = 0; i < 8 * 128; ++i) error += coded[n].row(top)[i].g - exact[n].row(top)[i].g;
      EXPECT_LT(std::abs(error) / (8 * 128), 0.15) << "frame " << n << ", row " << top;
    }
  }
}

TEST_F(VideoTest, EachQualityIsBetterThanTheLastAndLosslessEqualsY4m) {
  const TestFrames source({96, 64}, 50);
  double last = 255;
  for (const Quality quality : {Quality::kDraft, Quality::kStandard, Quality::kHigh, Quality::kLossless}) {
    write(source, "a.mp4", {.quality = quality});
    const double difference = worst_difference("a.mp4", source);
    EXPECT_LT(difference, last);
    last = difference;
  }
  write(source, "a.y4m");
  write(source, "a.webm", {.quality = Quality::kLossless});
  const auto samples = [&](const std::string& name) {
    return work.run("ffmpeg -v error -i " + name + " -f md5 -").out;
  };
  EXPECT_THAT(samples("a.y4m"), AllOf(HasSubstr("MD5"), samples("a.mp4"), samples("a.webm")));
}

TEST_F(VideoTest, AnOddSizeIsRefusedBeforeTheFirstFrame) {
  const TestFrames source({33, 18}, 3);
  EXPECT_THAT(error_of([&] { write(source, "a.mp4"); }), HasSubstr("--size 34x18"));
  EXPECT_EQ(source.drawn, 0);
  EXPECT_THAT(work.list(), testing::IsEmpty());
}

TEST_F(VideoTest, TheSmallestSizesWork) {
  for (const std::string name : {"a.mp4", "a.webm", "a.mov", "a.mkv", "a.gif"}) {
    TestFrames source(name == "a.mkv" || name == "a.gif" ? Size{1, 1} : Size{2, 2}, 3);
    source.frame_rate = {25, 1};
    write(source, name);
    EXPECT_LT(worst_difference(name, source), 5) << name;
  }
}

TEST_F(VideoTest, AlphaSurvives) {
  TestFrames source({64, 32}, 33);
  source.alpha = true;
  const std::pair<std::string, double> formats[] = {{"a.webm", 4}, {"a.mov", 1}, {"a.mkv", 0}};
  for (const auto& [name, tolerance] : formats) {
    write(source, name);
    EXPECT_LE(worst_difference(name, source), tolerance) << name;
  }
  EXPECT_THAT(probe("a.mov", "stream"), AllOf(HasSubstr("profile=4444"), HasSubstr("pix_fmt=yuva444p")));
}

TEST_F(VideoTest, WebmEdgesKeepTheirColor) {
  TestFrames source({32, 32}, 1);
  source.alpha = true;
  source.paint = [](int x, int y, int64_t) { return x > 14 && y > 14 ? Pixel{255, 0, 0, 255} : Pixel{}; };
  write(source, "a.webm", {.quality = Quality::kLossless});
  EXPECT_LE(compare(read("a.webm")[0], draw_frame(source, 0)).most, 20);
}

TEST_F(VideoTest, GifKeepsFewColorsExactlyAndClearsWhatMovesAway) {
  for (const bool alpha : {false, true}) {
    TestFrames source({31, 9}, 12);
    source.frame_rate = {30, 1};
    source.alpha = alpha;
    source.paint = [&](int x, int y, int64_t n) {
      if (alpha && n != 3 && (x < n || x > n + 8)) return Pixel{};
      return Pixel{static_cast<uint8_t>((x + n) % 20), static_cast<uint8_t>(y), 200, 255};
    };
    write(source, "a.gif");
    EXPECT_EQ(worst_difference("a.gif", source), 0) << alpha;
    EXPECT_EQ(probe("a.gif", "format=duration"), "duration=0.400000\n");
  }
}

TEST_F(VideoTest, GifKeeps256ColorsOfOpaqueArt) {
  TestFrames source({16, 16}, 5);
  source.frame_rate = {25, 1};
  source.paint = [](int x, int y, int64_t n) {
    return Pixel{static_cast<uint8_t>((x + (y < 8 ? n : 0)) % 16), static_cast<uint8_t>(y), 90, 255};
  };
  write(source, "a.gif");
  EXPECT_EQ(worst_difference("a.gif", source), 0);
}

TEST_F(VideoTest, GifKeepsAColorThatShowsInOneFrame) {
  for (const int shades : {4, 64}) {
    TestFrames source({64, 48}, 100);
    source.frame_rate = {25, 1};
    source.paint = [&](int x, int y, int64_t n) {
      if (n == 2 && x < 3 && y < 3) return Pixel{255, 255, 0, 255};
      return Pixel{static_cast<uint8_t>(x % shades * 2), static_cast<uint8_t>(y * 3), 120, 255};
    };
    write(source, "a.gif", {.threads = 3});
    const Rgba seen = read("a.gif").at(2).row(1)[1];
    EXPECT_EQ(std::tuple(seen.r, seen.g, seen.b), std::tuple(255, 255, 0)) << shades;
  }
}

TEST_F(VideoTest, ProResConformsAndFlagsItsAlpha) {
  for (const bool alpha : {false, true}) {
    TestFrames source({32, 32}, 2);
    source.alpha = alpha;
    write(source, "a.mov");
    join_parts(write_parts(source, "b.mov", 2), {.path = work / "b.mov"});
    for (const char* name : {"a.mov", "b.mov"}) {
      const std::string bytes = work.read(name);
      const std::string frame = bytes.substr(bytes.rfind("icpf") - 4);
      EXPECT_EQ(frame[11], 1) << "the version that has 4:4:4";
      EXPECT_EQ(frame[20], '\xc0') << "4:4:4, progressive, and no reserved bit";
      EXPECT_EQ(frame[25], alpha ? 2 : 0) << "16 bits of alpha, and no reserved bit";
      EXPECT_EQ(bytes[bytes.find("ap4h") + 79], alpha ? 32 : 24) << "the sample entry's depth";
    }
  }
}

TEST_F(VideoTest, TheH264LevelCoversTheBitRate) {
  TestFrames source({64, 32}, 60);
  source.frame_rate = {30, 1};
  write(source, "calm.mp4");
  EXPECT_EQ(probe("calm.mp4", "stream=level"), "level=10\n");
  // 5,000 kb/s is just over what level 2.2 allows.
  write(source, "steam.mp4", {.platform = &platform_named("steam")});
  EXPECT_EQ(probe("steam.mp4", "stream=level"), "level=30\n");

  // Only the second half is noise, so the shards differ in rate.
  source.paint = [](int x, int y, int64_t n) {
    const auto level = static_cast<uint8_t>(n < 30 ? 0 : key_of(x, y, n).low);
    return Pixel{level, level, level, 255};
  };
  write(source, "a.mp4");
  join_parts(write_parts(source, "b.mp4", 2), {.path = work / "b.mp4"});
  const double bits_a_second = 8.0 * static_cast<double>(work.read("a.mp4").size());
  ASSERT_THAT(bits_a_second, AllOf(testing::Gt(280'000), testing::Lt(470'000))) << "this takes level 1.2";
  for (const char* name : {"a.mp4", "b.mp4"}) {
    const std::string bytes = work.read(name);
    EXPECT_EQ(probe(name, "stream=level"), "level=12\n");
    EXPECT_EQ(bytes[bytes.find("avcC") + 7], 12);
    EXPECT_EQ(read(name).size(), 60U);
  }
}

TEST_F(VideoTest, AnMp4DrawsEachFrameOnceAndTwoMoreForEachKeyframe) {
  for (const Platform* platform : {static_cast<const Platform*>(nullptr), &platform_named("youtube")}) {
    TestFrames source({32, 18}, 300);
    source.cuts = {40, 110};
    write(source, "a.mp4", {.threads = 3, .platform = platform});
    const int64_t keyframes = std::ranges::count(frame_types("a.mp4"), 'I');
    EXPECT_LE(keyframes, 12);
    EXPECT_LE(source.drawn, 300 + 2 * keyframes);
  }
}

TEST_F(VideoTest, GifKeepsItsLengthAtRatesThatBrowsersCannotPlay) {
  const TestFrames source({64, 48}, 60);
  write(source, "a.gif");
  const std::vector<RgbaImage> frames = read("a.gif");
  ASSERT_EQ(frames.size(), 30U);
  EXPECT_LT(compare(frames[29], draw_frame(source, 58)).mean, 8);
  EXPECT_EQ(probe("a.gif", "format=duration"), "duration=1.000000\n");
}

TEST_F(VideoTest, PlatformsGetTheirStreamSettings) {
  TestFrames source({64, 36}, 32);
  source.frame_rate = {30, 1};
  write(source, "youtube.mp4", {.platform = &platform_named("YouTube")});
  EXPECT_EQ(frame_types("youtube.mp4"), "IBBPBBPBBPBBPBPIBBPBBPBBPBBPBPIP");
  EXPECT_THAT(work.read("youtube.mp4"), Not(HasSubstr("elst")));
  EXPECT_THAT(probe("youtube.mp4", "stream"),
              AllOf(HasSubstr("color_transfer=bt709"), HasSubstr("start_time=0.000000")));
  EXPECT_LT(worst_difference("youtube.mp4", source), 3);

  const Platform& steam = platform_named("steam");
  write(source, "steam.mp4", {.platform = &steam});
  EXPECT_THAT(probe("steam.mp4", "stream=bit_rate"), testing::MatchesRegex("bit_rate=50.....\n"));
  EXPECT_LT(worst_difference("steam.mp4", source), 3);
  EXPECT_EQ(steam.rate_for({24, 1}), (FrameRate{30, 1}));
  EXPECT_EQ(steam.rate_for({60000, 1001}), (FrameRate{60000, 1001}));
  EXPECT_THAT(error_of([] { platform_named("stean"); }), HasSubstr("did you mean \"steam\"?"));
}

TEST_F(VideoTest, ACutOffVideoIsAnError) {
  for (const std::string name : {"a.mp4", "a.webm", "a.mov", "a.mkv", "a.gif", "a.y4m"}) {
    write(TestFrames({64, 48}, 40), name);
    const std::string bytes = work.read(name);
    for (const int percent : {0, 5, 33, 61, 94}) {
      work.write("cut" + name, bytes.substr(0, bytes.size() * percent / 100));
      EXPECT_THAT(error_of([&] { read("cut" + name); }), HasSubstr("cut" + name)) << percent;
    }
  }
}

TEST_F(VideoTest, JoinedShardsDecodeAsTheWholeRenderDoes) {
  TestFrames source({32, 18}, 270);
  source.frame_rate = {30000, 1001};
  source.alpha = true;
  source.cuts = {130};
  for (const std::string name : {"a.mp4", "a.webm", "a.mov", "a.mkv"}) {
    write(source, name);
    const JoinedVideo joined = join_parts(write_parts(source, name, 3), {.path = work / ("joined-" + name)});
    EXPECT_EQ(joined.frames, 270);
    const auto decoded = [&](const std::string& file) {
      return work.run("ffmpeg -v error -i " + file + " -f framecrc -").out;
    };
    EXPECT_THAT(decoded("joined-" + name), AllOf(HasSubstr(" 269,"), decoded(name))) << name;
    EXPECT_EQ(compare(read("joined-" + name).back(), read(name).back()).most, 0) << name;
  }
}

TEST_F(VideoTest, ShardsCoverEveryFrameOnceHoweverManyThereAre) {
  TestFrames source({16, 16}, 61);
  source.cuts = {7, 28, 29};
  for (const char* name : {"a.mp4", "a.mkv", "a.hashes", "a/"}) {
    for (int count = 1; count <= 61; ++count) {
      int64_t next = 0;
      for (int index = 1; index <= count; ++index) {
        const FrameRange range = frames_to_write(source, {.path = name, .shard = Shard{index, count}});
        ASSERT_EQ(range.first, next);
        ASSERT_GT(range.count, 0);
        next = range.end();
      }
      ASSERT_EQ(next, 61);
    }
  }
  const Output upload{.platform = &platform_named("youtube")};
  join_parts(write_parts(source, "a.mp4", 31, upload), {.path = work / "a.mp4"});
  EXPECT_LT(worst_difference("a.mp4", source), 3);
  EXPECT_THAT(error_of([&] { write(source, "a.mp4", {.shard = Shard{1, 62}}); }), HasSubstr("use fewer"));
}

TEST_F(VideoTest, JoinRefusesPartsThatDoNotMakeOneRender) {
  const TestFrames source({16, 16}, 30);
  const std::vector<fs::path> a = write_parts(source, "a.mp4", 3);
  const std::vector<fs::path> b = write_parts(source, "b.mp4", 3);
  write(source, "whole.mp4");
  const std::string bytes = work.read(a[0]);
  const fs::path cut = work.write("cut.mp4", bytes.substr(0, bytes.size() - 2));
  const auto refusal = [&](const std::vector<fs::path>& parts, const fs::path& name = "out.mp4") {
    return error_of([&] { join_parts(parts, {.path = work / name}); });
  };
  EXPECT_EQ(shard_of(a[0]).render, "render a.mp4");
  EXPECT_THAT(refusal({a[0], a[2]}), HasSubstr("part 2 of 3 is missing"));
  EXPECT_THAT(refusal({a[0], a[1], a[1], a[2]}), HasSubstr("are both part 2 of 3"));
  EXPECT_THAT(refusal({a[0], b[1], a[2]}), HasSubstr("2-b.mp4: is from another render"));
  EXPECT_THAT(refusal({work / "whole.mp4"}), HasSubstr("not a part"));
  EXPECT_THAT(refusal({cut, a[1], a[2]}), HasSubstr("cut off"));
  EXPECT_THAT(refusal(a, "out.webm"), HasSubstr("cannot change the format"));
  EXPECT_FALSE(fs::exists(work / "out.mp4"));
}

}  // namespace
}  // namespace parallax::test
