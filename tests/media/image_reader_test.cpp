#include "media/image/image_reader.h"

#include <cstring>
#include <random>

#include "media/image/plain_png.h"
#include "media/image/png_writer.h"
#include "media/test_frames.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

RgbaImage noise(Size size, bool opaque) {
  std::mt19937 random(size.width);
  RgbaImage image(size);
  const auto byte = [&] { return static_cast<uint8_t>(random()); };
  for (size_t i = 0; i < image.area(); ++i) {
    image.row(0)[i] = {byte(), byte(), byte(), static_cast<uint8_t>(opaque ? 255 : byte() | 1)};
  }
  return image;
}

TEST(Png, ReadsBackWhatWasWritten) {
  for (const Size size : {Size{1, 1}, Size{33, 7}, Size{800, 700}}) {
    for (const bool opaque : {false, true}) {
      const RgbaImage image = noise(size, opaque);
      const std::string png = encode_png(image);
      EXPECT_EQ(png[25], opaque ? 2 : 6) << "colour type";
      EXPECT_EQ(compare(decode_image(png, "x"), image).most, 0);
    }
  }
}

TEST(Png, TheShortCutUndoesEveryFilterAndTakesNoDamagedFile) {
  const Workspace work;
  for (const bool opaque : {false, true}) {
    RgbaImage source = noise({37, 12}, opaque);
    std::copy_n(source.row(4), 37, source.row(5));
    write_png(work / "source.png", source);
    ASSERT_EQ(work.run("ffmpeg -y -i source.png $(for f in 0 1 2 3 4; do echo -pred $f $f.png; done)").status,
              0);
    for (const char* name : {"0.png", "1.png", "2.png", "3.png", "4.png"}) {
      const std::string bytes = work.read(name);
      EXPECT_EQ(compare(decode_plain_png(bytes, source.size()).value(), source).most, 0) << name;
      for (size_t at = 0; at < bytes.size(); at += 7) {
        std::string damaged = bytes;
        damaged[at] ^= 4;
        EXPECT_THAT(error_of([&] { decode_image(damaged, "x"); }), HasSubstr("x: ")) << name << " at " << at;
      }
    }
  }
}

TEST(Png, ReadsPngSuiteAsAnIndependentDecoderDoes) {
  SKIP_WITHOUT_DATA();
  int valid = 0;
  int invalid = 0;
  for (const auto& entry : fs::recursive_directory_iterator(data_dir() / "pngsuite")) {
    const fs::path& path = entry.path();
    if (path.extension() != ".png") continue;
    if (path.filename().string().starts_with('x')) {
      EXPECT_THAT(error_of([&] { read_image(path); }), HasSubstr(path.string()));
      ++invalid;
    } else {
      EXPECT_EQ(compare(read_image(path), read_with_stb(path)).most, 0) << path;
      ++valid;
    }
  }
  EXPECT_GT(valid, 150);
  EXPECT_EQ(invalid, 14);
}

TEST(ImageReader, ReadsEachFormatByContent) {
  const Workspace work;
  const RgbaImage source = draw_frame(TestFrames({64, 48}, 1), 0);
  write_png(work / "source.png", source);
  const std::pair<std::string, double> formats[] = {{"a.png", 0}, {"a.bmp", 0},  {"a.tga", 0},
                                                    {"a.jpg", 4}, {"a.webp", 4}, {"a.gif", 25}};
  for (const auto& [name, tolerance] : formats) {
    ASSERT_EQ(work.run("ffmpeg -v error -i source.png " + name).status, 0);
    EXPECT_LE(compare(decode_image(work.read(name), "misnamed.png"), source).mean, tolerance) << name;
  }
}

TEST(ImageReader, KeepsTheAlphaOfWebp) {
  const Workspace work;
  const RgbaImage source = noise({32, 32}, false);
  write_png(work / "source.png", source);
  ASSERT_EQ(work.run("ffmpeg -v error -i source.png -lossless 1 exact.webp lossy.webp").status, 0);
  EXPECT_EQ(compare(read_image(work / "exact.webp"), source).most, 0);
  const RgbaImage lossy = read_image(work / "lossy.webp");
  for (size_t i = 0; i < source.area(); ++i) ASSERT_EQ(lossy.row(0)[i].a, source.row(0)[i].a);
}

TEST(ImageReader, DecodesJpegAsAnIndependentDecoderDoes) {
  SKIP_WITHOUT_DATA();
  const fs::path path = data_dir() / "exif-orientation/Landscape_1.jpg";
  const Difference difference = compare(read_image(path), read_with_stb(path));
  EXPECT_LT(difference.mean, 0.3);
  EXPECT_LE(difference.most, 5);
}

TEST(ImageReader, KeepsTheChromaOfAnOddSizedJpegInPlace) {
  const Workspace work;
  write_png(work / "source.png", noise({37, 29}, true));
  ASSERT_EQ(work.run("ffmpeg -v error -i source.png -q 1 -pix_fmt yuvj420p a.jpg").status, 0);
  EXPECT_LE(compare(read_image(work / "a.jpg"), read_with_stb(work / "a.jpg")).most, 5);
}

TEST(ImageReader, ReadsGreyAndAlphaTga) {
  using namespace std::string_literals;
  // 3 by 1, plain and then in runs.
  const std::string rest = "\0\0\0\0\0\0\0\0\0\3\0\1\0\x10\x28"s;
  for (const std::string& file :
       {"\0\0\3"s + rest + "\x05\xff\x05\xff\xc8\x40", "\0\0\x0b"s + rest + "\x81\x05\xff\0\xc8\x40"s}) {
    const RgbaImage image = decode_image(file, "x");
    EXPECT_EQ(image.row(0)[1], (Rgba{5, 5, 5, 255}));
    EXPECT_EQ(image.row(0)[2], (Rgba{200, 200, 200, 64}));
  }
}

TEST(ImageReader, RefusesAnImagePastTheLimits) {
  EXPECT_THAT(error_of([] {
                decode_image(encode_png(RgbaImage({70000, 1})), "wide.png");
              }),
              HasSubstr("wide.png: the image is 70000x1; the limits are"));
}

}  // namespace
}  // namespace parallax::test
