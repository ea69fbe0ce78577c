// Colour profiles and orientations, in files that the tests put together themselves.
#define CMS_NO_REGISTER_KEYWORD
#include <lcms2.h>
#include <turbojpeg.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "media/clip/clip_file.h"
#include "media/image/image_reader.h"
#include "media/image/png_writer.h"
#include "media/test_frames.h"

namespace parallax::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string big_endian(size_t number, int count) {
  std::string bytes;
  while (count-- > 0) bytes += static_cast<char>(number >> 8 * count);
  return bytes;
}

std::string little_endian(size_t number, int count) {
  std::string bytes = big_endian(number, count);
  std::ranges::reverse(bytes);
  return bytes;
}

const Bytef* data_of(const std::string& bytes) { return reinterpret_cast<const Bytef*>(bytes.data()); }

std::string png_chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size(), 4) + body + big_endian(crc32_z(0, data_of(body), body.size()), 4);
}

std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, data_of(bytes), bytes.size());
  return packed.substr(0, size);
}

std::string jpeg_segment(char marker, const std::string& data) {
  return "\xff"s + marker + big_endian(data.size() + 2, 2) + data;
}

std::string webp_chunk(const std::string& type, const std::string& data) {
  return type + little_endian(data.size(), 4) + data + std::string(data.size() % 2, '\0');
}

// A plain PNG, JPEG or lossless WebP with a profile and an orientation added, unless they are empty and 0.
std::string tagged(std::string file, const std::string& profile, char orientation = 0) {
  const std::string exif = "MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0"s + orientation + "\0\0\0\0\0\0"s;
  if (file.starts_with("\x89PNG")) {
    if (orientation != 0) file.insert(file.size() - 12, png_chunk("eXIf", exif));
    return profile.empty() ? file : file.insert(33, png_chunk("iCCP", "name\0\0"s + deflated(profile)));
  }
  if (file.starts_with("RIFF")) {
    const Size size = decode_image(file, "x").size();
    const size_t flags = (profile.empty() ? 0 : 0x20) | (orientation == 0 ? 0 : 8);
    return webp_chunk("RIFF",
                      "WEBP" +
                          webp_chunk("VP8X", little_endian(flags, 4) + little_endian(size.width - 1, 3) +
                                                 little_endian(size.height - 1, 3)) +
                          (profile.empty() ? "" : webp_chunk("ICCP", profile)) + file.substr(12) +
                          (orientation == 0 ? "" : webp_chunk("EXIF", exif)));
  }
  if (orientation != 0) file.insert(2, jpeg_segment('\xe1', "Exif\0\0"s + exif));
  if (profile.empty()) return file;
  return file.insert(2, jpeg_segment('\xe2', "ICC_PROFILE\0\1\2"s + profile.substr(0, 99)) +
                            jpeg_segment('\xe2', "ICC_PROFILE\0\2\2"s + profile.substr(99)));
}

// Closes the profile.
std::string saved(cmsHPROFILE profile) {
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile, nullptr, &size);
  std::string bytes(size, '\0');
  cmsSaveProfileToMem(profile, bytes.data(), &size);
  cmsCloseProfile(profile);
  return bytes;
}

constexpr cmsCIExyY kD65{0.3127, 0.3290, 1};

// With sRGB's red and blue.
std::string rgb_profile(cmsCIExyY green, double gamma) {
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, green, {0.15, 0.06, 1}};
  cmsToneCurve* curve = cmsBuildGamma(nullptr, gamma);
  cmsToneCurve* curves[] = {curve, curve, curve};
  cmsHPROFILE profile = cmsCreateRGBProfile(&kD65, &primaries, curves);
  cmsFreeToneCurve(curve);
  return saved(profile);
}

std::string adobe_rgb() { return rgb_profile({0.21, 0.71, 1}, 563.0 / 256); }

std::string linear_grey() {
  cmsToneCurve* curve = cmsBuildGamma(nullptr, 1);
  cmsHPROFILE profile = cmsCreateGrayProfile(cmsD50_xyY(), curve);
  cmsFreeToneCurve(curve);
  return saved(profile);
}

// A press whose inks are all grey: full cyan takes 40 from L*, magenta 20, yellow 10 and black 30.
std::string grey_press() {
  cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
  cmsSetProfileVersion(profile, 2.1);
  cmsSetDeviceClass(profile, cmsSigOutputClass);
  cmsSetColorSpace(profile, cmsSigCmykData);
  cmsSetPCS(profile, cmsSigLabData);
  std::vector<uint16_t> corners;
  for (int i = 0; i < 16; ++i) {
    const int lightness = 100 - 40 * (i / 8) - 20 * (i / 4 % 2) - 10 * (i / 2 % 2) - 30 * (i % 2);
    corners.insert(corners.end(), {static_cast<uint16_t>(lightness * 0xff00 / 100), 0x8000, 0x8000});
  }
  cmsPipeline* table = cmsPipelineAlloc(nullptr, 4, 3);
  cmsPipelineInsertStage(table, cmsAT_END, cmsStageAllocCLut16bit(nullptr, 2, 4, 3, corners.data()));
  cmsWriteTag(profile, cmsSigAToB0Tag, table);
  cmsPipelineFree(table);
  return saved(profile);
}

double srgb_level(double light) {
  return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
}

RgbaImage flat(Rgba color) {
  RgbaImage image({16, 8});
  image.view().fill(color);
  return image;
}

RgbaImage speckled() {
  std::mt19937 random(1);
  const auto byte = [&] { return static_cast<uint8_t>(random()); };
  RgbaImage image({16, 8});
  std::generate_n(image.row(0), image.area(), [&] { return Rgba{byte(), byte(), byte(), 255}; });
  return image;
}

class Metadata : public ProgramTest {
 protected:
  std::vector<std::string> in_each_format(const RgbaImage& image) {
    write_png(folder_ / "a.png", image);
    output_of("ffmpeg -y -v error -i a.png -q 1 -pix_fmt yuvj444p a.jpg -lossless 1 a.webp");
    return {folder_.read("a.png"), folder_.read("a.jpg"), folder_.read("a.webp")};
  }
};

TEST_F(Metadata, AdobeRgbBecomesSrgb) {
  for (const std::string& file : in_each_format(flat({106, 179, 80, 255}))) {
    EXPECT_LE(compare(decode_image(tagged(file, adobe_rgb()), "x"), flat({40, 180, 70, 255})).most, 3)
        << file.substr(0, 4);
  }
  const std::string translucent = tagged(encode_png(flat({106, 179, 80, 77})), adobe_rgb());
  EXPECT_EQ(decode_image(translucent, "x").row(7)[15].a, 77);
}

TEST_F(Metadata, AnAnimationIsConvertedToo) {
  write_png(folder_ / "1.png", flat({106, 179, 80, 255}));
  write_png(folder_ / "2.png", speckled());
  output_of("ffmpeg -v error -i %d.png a.apng -c libwebp_anim -lossless 1 a.webp");
  // The profile comes straight after the header, which has a flag for it.
  std::string webp = folder_.read("a.webp").substr(8).insert(22, webp_chunk("ICCP", adobe_rgb()));
  webp[12] |= 0x20;
  for (const std::string& file : {tagged(folder_.read("a.apng"), adobe_rgb()), webp_chunk("RIFF", webp)}) {
    const auto first = first_frame_if_animated(file, folder_.write(std::to_string(file.size()), file));
    ASSERT_TRUE(first);
    EXPECT_LE(compare(first.value(), flat({40, 180, 70, 255})).most, 3) << file.substr(0, 4);
  }
}

TEST_F(Metadata, SrgbAndProfilesForOtherKindsOfPictureChangeNothing) {
  for (const std::string& file : in_each_format(speckled())) {
    for (const std::string& profile : {saved(cmsCreate_sRGBProfile()), linear_grey(), grey_press()}) {
      EXPECT_EQ(compare(decode_image(tagged(file, profile), "x"), decode_image(file, "x")).most, 0);
    }
  }
}

TEST_F(Metadata, GreyFollowsItsCurve) {
  for (const uint8_t level : std::initializer_list<uint8_t>{2, 9, 128}) {
    for (const std::string& file : in_each_format(flat({level, level, level, 255}))) {
      const double stored = decode_image(file, "x").row(0)->g;
      EXPECT_NEAR(decode_image(tagged(file, linear_grey()), "x").row(0)->b, srgb_level(stored / 255), 1);
    }
  }
}

TEST_F(Metadata, SixteenBitsAreRoundedOnlyAfterTheProfile) {
  for (const bool is_grey : {false, true}) {
    // 200 of 65535 is black in 8 bits.
    std::string row(1, '\0');
    for (int i = 0; i < (is_grey ? 1 : 3); ++i) row += big_endian(200, 2);
    const std::string png = "\x89PNG\r\n\x1a\n" +
                            png_chunk("IHDR", "\0\0\0\1\0\0\0\1\x10"s + (is_grey ? '\4' : '\6') + "\0\0\0"s) +
                            png_chunk("IDAT", deflated(row + "\x80\x80")) + png_chunk("IEND", "");
    const std::string profile = is_grey ? linear_grey() : rgb_profile({0.3, 0.6, 1}, 1);
    EXPECT_EQ(*decode_image(tagged(png, profile), "x").row(0), (Rgba{10, 10, 10, 128}));
  }
}

TEST_F(Metadata, TheInksOfACmykJpegGoThroughItsProfile) {
  // A file's 0 is full ink.
  const std::pair<Rgba, double> lightnesses[] = {{{255, 255, 255, 255}, 100},
                                                 {{0, 255, 255, 255}, 60},
                                                 {{255, 0, 255, 255}, 80},
                                                 {{255, 255, 0, 0}, 60}};
  for (const auto& [inks, lightness] : lightnesses) {
    tjhandle encoder = tjInitCompress();
    uint8_t* bytes = nullptr;
    unsigned long size = 0;
    tjCompress2(encoder, &flat(inks).row(0)->r, 16, 0, 8, TJPF_CMYK, &bytes, &size, TJSAMP_444, 100, 0);
    const std::string file = tagged({bytes, bytes + size}, grey_press());
    tjFree(bytes);
    tjDestroy(encoder);
    const auto level = static_cast<uint8_t>(std::lround(srgb_level(std::pow((lightness + 16) / 116, 3))));
    EXPECT_LE(compare(decode_image(file, "x"), flat({level, level, level, 255})).most, 2) << lightness;
    EXPECT_THAT(error_of([&] { decode_image(file.substr(0, file.size() - 4), "x"); }), HasSubstr("cut off"));
  }
}

TEST_F(Metadata, ADamagedProfileIsNamed) {
  for (const std::string& file : in_each_format(speckled())) {
    EXPECT_THAT(error_of([&] { decode_image(tagged(file, adobe_rgb().substr(0, 150)), "x"); }),
                HasSubstr("x: the image's colour profile is damaged"));
  }
}

TEST_F(Metadata, EveryOrientationIsTurnedUpright) {
  for (const std::string& file : in_each_format(speckled())) {
    const RgbaImage stored = decode_image(file, "x");
    // The stored corners that show at the top left and the top right, by the EXIF standard.
    const Rgba a = stored.row(0)[0], b = stored.row(0)[15], c = stored.row(7)[0], d = stored.row(7)[15];
    const Rgba corners[8][2] = {{a, b}, {b, a}, {d, c}, {c, d}, {a, c}, {c, a}, {d, b}, {b, d}};
    for (char orientation = 1; orientation <= 8; ++orientation) {
      const RgbaImage image = decode_image(tagged(file, "", orientation), "x");
      ASSERT_EQ(image.width(), orientation <= 4 ? 16 : 8);
      EXPECT_EQ(image.row(0)[0], corners[orientation - 1][0]) << +orientation;
      EXPECT_EQ(image.row(0)[image.width() - 1], corners[orientation - 1][1]) << +orientation;
    }
  }
}

TEST_F(Metadata, DiffComparesWhatIsShownAndMissesNoStoredChange) {
  const auto write = [&](const char* name, const RgbaImage& image, const std::string& profile,
                         char turn = 0) {
    return read_image(folder_.write(name, tagged(encode_png(image), profile, turn)));
  };
  write("shown.png", write("wide.png", speckled(), adobe_rgb(), 6), "");
  output_of("parallax diff wide.png shown.png");
  write("plain.png", speckled(), "");
  write("tagged.png", speckled(), adobe_rgb());
  output_of("parallax diff plain.png tagged.png", 1);
  // Both are greener than sRGB can show.
  ASSERT_EQ(compare(write("a.png", flat({0, 255, 0, 255}), adobe_rgb()),
                    write("b.png", flat({1, 255, 0, 255}), adobe_rgb()))
                .most,
            0);
  output_of("parallax diff a.png b.png", 1);
}

}  // namespace
}  // namespace parallax::test
