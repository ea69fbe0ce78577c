#include "media/image/color_profile.h"

#define CMS_NO_REGISTER_KEYWORD
#include <lcms2.h>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "base/error.h"
#include "base/os/interrupt.h"

namespace parallax {
namespace {

// Grey that has been spread over RGBA: the first channel is read and the rest are skipped.
constexpr uint32_t grey_in_rgba(uint32_t bytes) {
  return COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(bytes);
}

std::span<Rgba> row_of(RgbaImage& image, int y) { return {image.row(y), static_cast<size_t>(image.width())}; }

// A row that is wholly clear is never written, so that it takes up no memory.
void for_each_visible_row(RgbaImage& image, const std::function<void(std::span<Rgba>)>& change) {
  for (int y = 0; y < image.height(); ++y) {
    stop_if_interrupted();
    const std::span<Rgba> row = row_of(image, y);
    if (std::ranges::any_of(row, [](Rgba pixel) { return pixel.a != 0; })) change(row);
  }
}

void transform_in_place(const std::shared_ptr<void>& transform, std::span<Rgba> pixels) {
  cmsDoTransform(transform.get(), pixels.data(), pixels.data(), static_cast<uint32_t>(pixels.size()));
}

std::vector<Rgba> every_grey() {
  std::vector<Rgba> greys(256);
  for (size_t i = 0; i < greys.size(); ++i) {
    const auto level = static_cast<uint8_t>(i);
    greys[i] = {level, level, level, 255};
  }
  return greys;
}

}  // namespace

ColorProfile::ColorProfile(std::string_view icc, std::string name) : name_(std::move(name)) {
  cmsHPROFILE profile = cmsOpenProfileFromMem(icc.data(), static_cast<uint32_t>(icc.size()));
  if (!profile) fail_damaged();
  profile_.reset(profile, cmsCloseProfile);
  const cmsColorSpaceSignature space = cmsGetColorSpace(profile);
  if (space == cmsSigRgbData) model_ = Model::kRgb;
  if (space == cmsSigGrayData) model_ = Model::kGrey;
  if (space == cmsSigCmykData) model_ = Model::kCmyk;
}

bool ColorProfile::is_srgb() const {
  if (model_ != Model::kRgb && model_ != Model::kGrey) return false;
  std::vector<Rgba> samples = every_grey();
  constexpr std::array<uint8_t, 4> kLevels{0, 85, 170, 255};
  for (size_t i = 0; model_ == Model::kRgb && i < 64; ++i) {
    samples.push_back({kLevels[i % 4], kLevels[i / 4 % 4], kLevels[i / 16], 255});
  }
  std::vector<Rgba> converted = samples;
  transform_in_place(
      transform_from(model_ == Model::kRgb ? TYPE_RGBA_8 : grey_in_rgba(1), cmsFLAGS_NOOPTIMIZE), converted);
  constexpr int kRounding = 2;
  return std::ranges::equal(samples, converted, [](Rgba a, Rgba b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) <= kRounding;
  });
}

void ColorProfile::convert(RgbaImage& image) const {
  if (model_ == Model::kGrey) convert_greys(image);
  if (model_ != Model::kRgb) return;
  // For 8 bits, Little CMS makes tables once and then works in integers.
  const auto transform = transform_from(TYPE_RGBA_8, 0);
  for_each_visible_row(image, [&](std::span<Rgba> row) { transform_in_place(transform, row); });
}

// Little CMS's own table for grey has only 33 points.
void ColorProfile::convert_greys(RgbaImage& image) const {
  const auto is_grey = [](Rgba pixel) { return pixel.r == pixel.g && pixel.g == pixel.b; };
  if (!std::all_of(image.row(0), image.row(0) + image.area(), is_grey)) return;
  std::vector<Rgba> table = every_grey();
  transform_in_place(transform_from(grey_in_rgba(1), cmsFLAGS_NOOPTIMIZE), table);
  for_each_visible_row(image, [&](std::span<Rgba> row) {
    for (Rgba& pixel : row) pixel = {table[pixel.r].r, table[pixel.r].g, table[pixel.r].b, pixel.a};
  });
}

void ColorProfile::convert_inks(RgbaImage& image) const {
  const auto transform = transform_from(TYPE_CMYK_8_REV, 0);
  for (int y = 0; y < image.height(); ++y) {
    stop_if_interrupted();
    transform_in_place(transform, row_of(image, y));
    for (Rgba& pixel : row_of(image, y)) pixel.a = 255;
  }
}

std::function<void(const uint16_t*, Rgba*, int)> ColorProfile::deep_converter() const {
  const uint32_t format = model_ == Model::kGrey ? grey_in_rgba(2) : TYPE_RGBA_16;
  return
      [transform = transform_from(format, cmsFLAGS_NOOPTIMIZE)](const uint16_t* from, Rgba* to, int count) {
        stop_if_interrupted();
        cmsDoTransform(transform.get(), from, to, count);
        for (int x = 0; x < count; ++x) to[x].a = static_cast<uint8_t>(from[4 * x + 3] >> 8);
      };
}

// The transform leaves the fourth byte of its output as it is.
std::shared_ptr<void> ColorProfile::transform_from(uint32_t format, uint32_t flags) const {
  const std::shared_ptr<void> srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  cmsHTRANSFORM transform =
      cmsCreateTransform(profile_.get(), format, srgb.get(), TYPE_RGBA_8, INTENT_PERCEPTUAL, flags);
  if (!transform) fail_damaged();
  return {transform, cmsDeleteTransform};
}

void ColorProfile::fail_damaged() const {
  fail("{}: the image's colour profile is damaged; export it again, as sRGB", name_);
}

}  // namespace parallax
