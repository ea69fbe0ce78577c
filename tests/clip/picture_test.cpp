#include "pixel/targets.h"
// Highway reads the choice of targets above.
#include <hwy/targets.h>

#include <random>

#include "clip/numbered_clips.h"
#include "media/image/png_writer.h"
#include "pixel/yuv.h"

namespace parallax::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Chroma = YuvPicture::Chroma;

// The textbook conversion, in doubles.
std::array<double, 3> exact_rgb(const YuvPicture& picture, int x, int y) {
  const auto sample = [&](int plane, int column, int row) -> double {
    const uint8_t* start = picture.planes[plane] + ptrdiff_t{row} * picture.strides[plane];
    return picture.bits == 8 ? start[column] : reinterpret_cast<const uint16_t*>(start)[column];
  };
  const auto place = [](int pixel, int pixels, Chroma axis) {
    if (axis == Chroma::kFull) return static_cast<double>(pixel);
    const int last = (pixels - 1) / 2;
    return std::clamp<double>(pixel / 2.0 - (axis == Chroma::kBetweenPixels ? 0.25 : 0), 0, last);
  };
  const double unit = 1 << (picture.bits - 8);
  const double whole = (1 << picture.bits) - 1;
  const auto chroma = [&](int plane) {
    const double u = place(x, picture.size.width, picture.across);
    const double v = place(y, picture.size.height, picture.down);
    const auto along = [&](double row) {
      return std::lerp(sample(plane, static_cast<int>(u), static_cast<int>(row)),
                       sample(plane, static_cast<int>(std::ceil(u)), static_cast<int>(row)),
                       u - std::floor(u));
    };
    return (std::lerp(along(v), along(std::ceil(v)), v - std::floor(v)) - 128 * unit) /
           (picture.full_range ? whole : 224 * unit);
  };
  const double luma = picture.full_range ? sample(0, x, y) / whole : (sample(0, x, y) / unit - 16) / 219;
  const double red = luma + 2 * (1 - picture.red_share) * chroma(2);
  const double blue = luma + 2 * (1 - picture.blue_share) * chroma(1);
  const double green = (luma - picture.red_share * red - picture.blue_share * blue) /
                       (1 - picture.red_share - picture.blue_share);
  return {std::clamp(red, 0.0, 1.0) * 255, std::clamp(green, 0.0, 1.0) * 255,
          std::clamp(blue, 0.0, 1.0) * 255};
}

TEST(Yuv, IsTheTextbookConversionAndTheSameOnEveryTarget) {
  std::mt19937 random(3);
  const auto below = [&](int end) { return static_cast<int>(random() % end); };
  for (int round = 0; round < 200; ++round) {
    YuvPicture picture{.size = {1 + below(round % 50 == 0 ? 5000 : 150), 1 + below(5)},
                       .bits = 8 + 2 * below(3),
                       .across = static_cast<Chroma>(below(3)),
                       .down = static_cast<Chroma>(below(3)),
                       .full_range = below(2) == 0};
    // Each plane is just large enough, so that a sanitizer notices a read outside it.
    std::array<std::vector<uint8_t>, 4> planes;
    const int bytes = picture.bits == 8 ? 1 : 2;
    for (int plane = 0; plane < 3 + round % 2; ++plane) {
      const auto count = [&](int pixels, Chroma axis) {
        return plane % 3 == 0 || axis == Chroma::kFull ? pixels : (pixels + 1) / 2;
      };
      picture.strides[plane] = bytes * count(picture.size.width, picture.across);
      planes[plane].resize(static_cast<size_t>(picture.strides[plane]) *
                           count(picture.size.height, picture.down));
      for (size_t i = 0; i < planes[plane].size(); ++i) {
        planes[plane][i] = static_cast<uint8_t>(below(i % bytes == 0 ? 256 : 1 << (picture.bits - 8)));
      }
      picture.planes[plane] = planes[plane].data();
    }
    const int y = below(picture.size.height);
    Span x{below(picture.size.width), picture.size.width};
    x.end -= below(2) * below(x.size());
    std::vector<Rgba> first;
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      std::vector<Rgba> row(x.size());
      convert_from_yuv(picture, y, x, row.data());
      if (first.empty()) first = row;
      EXPECT_EQ(row, first) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
    for (int i = 0; i < x.size(); ++i) {
      const auto [red, green, blue] = exact_rgb(picture, x.begin + i, y);
      ASSERT_NEAR(first[i].r, red, 0.7) << round;
      ASSERT_NEAR(first[i].g, green, 0.7) << round;
      ASSERT_NEAR(first[i].b, blue, 0.7) << round;
      if (round % 2 == 0 || bytes == 1) {
        ASSERT_EQ(first[i].a, round % 2 == 0 ? 255 : planes[3][y * picture.size.width + x.begin + i]);
      }
    }
  }
}

class ClipPicture : public NumberedClips {
 protected:
  static constexpr Rgba kLeft{200, 60, 40, 255};
  static constexpr Rgba kRight{30, 180, 90, 255};

  // A clip of one frame, with a colour in each half.
  void make_halves(const std::string& options, Size size = {64, 32}, Rgba right = kRight) const {
    write_png(folder_ / "in.png",
              image_of(size, [&](int x, int) { return x < size.width / 2 ? kLeft : right; }));
    output_of("ffmpeg -v error -y -i in.png -threads 1 " + options);
  }

  RgbaImage shown(const std::string& file, Size size = {64, 32}) const {
    return TestScene(
               fmt::format(
                   R"({{"size": [{}, {}], "duration": 1, "background": "transparent", "layers": [{{"video": "{}"}}]}})",
                   size.width, size.height, file),
               folder_ / "")
        .frame();
  }

  static int distance(Rgba a, Rgba b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
  }
};

TEST_F(ClipPicture, HonoursTheMatrixAndTheRange) {
  int count = 0;
  for (const auto& [scaler, tag] :
       {std::pair("bt601", "smpte170m"), {"bt709", "bt709"}, {"bt2020", "bt2020nc"}}) {
    for (const auto& [range, pixels] : {std::pair("tv", "yuv420p"), {"pc", "yuv444p10le"}}) {
      const std::string file = fmt::format("{}.mkv", ++count);
      make_halves(
          fmt::format("-vf scale=out_color_matrix={}:out_range={} -pix_fmt {} -colorspace {} -color_range {} "
                      "-c:v ffv1 {}",
                      scaler, range, pixels, tag, range, file));
      const RgbaImage frame = shown(file);
      EXPECT_LE(distance(frame.row(9)[9], kLeft), 2) << tag << range;
      EXPECT_LE(distance(frame.row(9)[50], kRight), 2) << tag << range;
    }
  }
}

TEST_F(ClipPicture, TakesUntaggedHdAsBt709AndSmallerAsBt601) {
  make_halves("-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace unknown -c:v ffv1 hd.mkv",
              {1280, 720});
  make_halves("-vf scale=out_color_matrix=bt601 -pix_fmt yuv420p -colorspace unknown -c:v ffv1 sd.mkv",
              {640, 480});
  for (const char* file : {"hd.mkv", "sd.mkv"}) EXPECT_LE(distance(shown(file).row(9)[9], kLeft), 2) << file;
}

TEST_F(ClipPicture, KeepsAlpha) {
  for (const auto& [options, file] : {std::pair("-c:v libvpx-vp9 -lossless 1 -pix_fmt yuva420p", "a.webm"),
                                      {"-c:v prores -profile:v 4 -pix_fmt yuva444p10le", "a.mov"},
                                      {"-c:v ffv1 -pix_fmt bgra", "a.mkv"}}) {
    make_halves(fmt::format("{} {}", options, file), {64, 32}, {30, 180, 90, 128});
    const RgbaImage frame = shown(file);
    EXPECT_LE(distance(frame.row(9)[9], kLeft), 3) << file;
    EXPECT_LE(distance(frame.row(9)[50], {30, 180, 90, 128}), 3) << file;
  }
}

TEST_F(ClipPicture, IsStretchedToSquarePixels) {
  make_halves("-vf setsar=2 -pix_fmt yuv420p -qp 0 a.mp4");
  const RgbaImage frame = shown("a.mp4", {140, 32});
  EXPECT_LE(distance(frame.row(9)[56], kLeft), 2);
  EXPECT_LE(distance(frame.row(9)[127], kRight), 2);
  EXPECT_EQ(frame.row(9)[128].a, 0);
}

TEST_F(ClipPicture, IsTurnedUpright) {
  make_halves("-pix_fmt yuv420p -qp 0 flat.mp4");
  // The track's matrix, made a quarter turn clockwise.
  std::string bytes = folder_.read("flat.mp4");
  bytes.replace(bytes.find("tkhd") + 44, 20, std::string("\0\0\0\0\0\1\0\0\0\0\0\0\xff\xff\0\0\0\0\0\0", 20));
  folder_.write("a.mp4", bytes);
  const RgbaImage frame = shown("a.mp4", {64, 64});
  EXPECT_LE(distance(frame.row(9)[31], kLeft), 2);
  EXPECT_LE(distance(frame.row(63)[0], kRight), 2);
  EXPECT_EQ(frame.row(9)[32].a, 0);
}

TEST_F(ClipPicture, IsDrawnAsTheSameImageWouldBe) {
  output_of("ffmpeg -v error -f lavfi -i testsrc2=s=64x32:d=0.2 -pix_fmt yuv420p a.mp4");
  write_png(folder_ / "a.png", shown("a.mp4"));
  for (const char* keys :
       {R"("position": [3, -2], "crop": [5, 3, 41, 20])", R"("position": [0.5, 0])", R"("flip": "x")",
        R"("opacity": 0.5, "blend": "screen", "gain": [1, 0.5, 2])", R"("scale": 0.4, "rotation": 20)",
        R"("repeat": "xy", "crop": [1, 1, 9, 9])", R"("blur": 3)", R"("drift": [60, 0])",
        R"("bands": [{"from": 4, "to": 9, "factor": 2}])", R"("rotation": 180)"}) {
    const auto draw = [&](const char* content) {
      return TestScene(
                 fmt::format(
                     R"({{"size": [64, 32], "duration": 1, "background": "navy", "layers": [{{{}, {}}}]}})",
                     content, keys),
                 folder_ / "")
          .frame();
    };
    EXPECT_EQ(max_difference(draw(R"("video": "a.mp4")"), draw(R"("image": "a.png")")), 0) << keys;
  }
}

TEST_F(ClipPicture, AtAHalfOrAQuarterOfItsSizeIsTheMeanOfItsPixels) {
  output_of("ffmpeg -v error -f lavfi -i testsrc2=s=64x32:d=0.2 -pix_fmt yuv420p a.mp4");
  const RgbaImage whole = shown("a.mp4");
  for (const int side : {2, 4}) {
    const Size size{64 / side, 32 / side};
    const RgbaImage means = image_of(size, [&](int x, int y) {
      const auto mean = [&](uint8_t Rgba::*channel) {
        int sum = side * side / 2;
        for (int i = 0; i < side * side; ++i)
          sum += whole.row(y * side + i / side)[x * side + i % side].*channel;
        return static_cast<uint8_t>(sum / side / side);
      };
      return Rgba{mean(&Rgba::r), mean(&Rgba::g), mean(&Rgba::b), 255};
    });
    const TestScene scene(
        R"({"size": [64, 32], "duration": 1, "layers": [{"video": "a.mp4", "filter": "pixel"}]})",
        folder_ / "", {.size = size});
    EXPECT_EQ(max_difference(scene.frame(), means), 0) << side;
  }
}

TEST_F(ClipPicture, AShotCoversTheFrameAndIsCentred) {
  make_halves("-pix_fmt yuv444p -qp 0 a.mp4");
  const RgbaImage frame =
      TestScene(R"({"size": [50, 100], "shots": [{"video": "a.mp4"}]})", folder_ / "").frame();
  EXPECT_LE(distance(frame.row(0)[0], kLeft), 2);
  EXPECT_LE(distance(frame.row(99)[16], kLeft), 2);
  EXPECT_LE(distance(frame.row(0)[34], kRight), 2);
}

using Refusal = NumberedClips;

TEST_F(Refusal, NamesTheFileAndTheMend) {
  make("a.mp4", "30", 30, " -pix_fmt yuv420p -movflags faststart");
  make("hdr.mp4", "30", 1, ",setparams=color_trc=smpte2084 -pix_fmt yuv420p10le -color_trc smpte2084");
  make("a.mkv", "30", 30, " -pix_fmt yuv420p");
  output_of("head -c -20 a.mp4 > cut.mp4; head -c -200 a.mkv > cut.mkv");
  folder_.write("list.mp4", "ffconcat version 1.0\nfile a.mp4\n");
  folder_.write("lfs.mp4", "version https://git-lfs.github.com/spec/v1\n");
  for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
           {R"("hdr.mp4")", "hdr.mp4: the video is HDR (PQ)"},
           {R"("cut.mp4")", "cut.mp4: the file is damaged or cut off"},
           {R"("cut.mkv")", "cut.mkv: the file is damaged or cut off"},
           {R"("list.mp4")", "list.mp4: not an MP4"},
           {R"("lfs.mp4")", "git lfs pull"},
           {R"("A.mp4")", R"(did you mean "a.mp4"?)"},
           {R"("a.mp4", "start": 1)", R"("start" is past the end of this 1 s clip)"},
           {R"("a.mp4", "fps": 30)", R"("fps" is for a sequence of images)"},
           {R"("a.mp4", "crop": [0, 0, 81, 9])", "a.mp4 is 80x32"},
           {R"("a.mp4", "scene": {})", "this has both"}}) {
    EXPECT_THAT(error_in(R"("shots": [{"video": )" + keys + "}]"),
                AllOf(HasSubstr("scene.json:1:"), HasSubstr(message)));
  }
}

TEST_F(Refusal, DamageInTheMiddleLosesNoOutput) {
  output_of(
      "ffmpeg -v error -f lavfi -i testsrc2=s=160x96:d=2 -pix_fmt yuv420p -g 12 -movflags faststart a.mp4");
  std::string bytes = folder_.read("a.mp4");
  folder_.write("a.mp4", bytes.replace(bytes.size() / 2, 900, 900, 'U'));
  folder_.write("s.json", scene_with(R"("shots": [{"video": "a.mp4"}])"));
  folder_.write("out.mp4", "old");
  for (const char* threads : {"1", "3"}) {
    EXPECT_THAT(output_of(fmt::format("parallax render s.json -o out.mp4 --threads {} 2>&1", threads), 2),
                HasSubstr("a.mp4: the file is damaged"));
  }
  EXPECT_EQ(folder_.read("out.mp4"), "old");
}

using Inputs = NumberedClips;

TEST_F(Inputs, AClipIsGuardedAndWatchedLikeAnyOtherFile) {
  make("a.mp4", "30", 5, " -pix_fmt yuv420p");
  make("b.mp4", "30", 5, ",hflip -pix_fmt yuv420p");
  folder_.write("a.json", scene_with(R"("shots": [{"video": "a.mp4"}])"));
  folder_.write("b.json", scene_with(R"("shots": [{"video": "b.mp4"}])"));
  EXPECT_THAT(output_of("parallax render a.json -o a.mp4 2>&1", 2), HasSubstr("the scene reads this file"));
  EXPECT_THAT(output_of("parallax diff a.json b.json 2>&1", 1), HasSubstr("in shot 1"));
  output_of(R"(parallax batch a.json -o 'out/{scene}.hashes'; cp b.mp4 a.mp4
      parallax batch a.json -o 'out/{scene}.hashes'; parallax diff out/a.hashes b.json)");
}

TEST(RealClips, PlayToTheirEnds) {
  SKIP_WITHOUT_DATA();
  for (const auto& [file, seconds] : {std::pair("video-arena/gameplay.mp4", 16.0),
                                      {"video-midisurf/gameplay.mp4", 106.0},
                                      {"video-odd/transparent.webm", 5.0}}) {
    const TestScene scene(fmt::format(R"({{"size": [160, 90], "shots": [{{"video": "{}"}}]}})", file),
                          data_dir());
    EXPECT_NEAR(scene.loaded().spec().duration, seconds, 0.1) << file;
    EXPECT_GT(max_difference(scene.frame(0), scene.frame(scene.loaded().spec().frame_count() - 1)), 0)
        << file;
  }
}

}  // namespace
}  // namespace parallax::test
