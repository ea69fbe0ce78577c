#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "pixel/image.h"

namespace parallax {

// An embedded ICC profile, which says what colours a picture's numbers stand for. Little CMS converts them to
// sRGB with the perceptual intent, as browsers do. Alpha is never changed.
class ColorProfile {
 public:
  enum class Model { kRgb, kGrey, kCmyk, kOther };

  // `name` is the picture's, for the error if the profile is damaged.
  ColorProfile(std::string_view icc, std::string name);

  Model model() const { return model_; }
  // Whether it is one of the many profiles of sRGB itself, which differ only by rounding.
  bool is_srgb() const;

  // A picture that the profile cannot be meant for, such as a coloured one with a grey profile, is left
  // alone.
  void convert(RgbaImage& image) const;
  // For a picture whose four bytes are the inks of a CMYK JPEG, in which 0 is full ink.
  void convert_inks(RgbaImage& image) const;
  // Converts rows of 16-bit RGBA. Rounding them to 8 bits first would band a linear or a very wide space.
  std::function<void(const uint16_t* from, Rgba* to, int count)> deep_converter() const;

 private:
  std::shared_ptr<void> transform_from(uint32_t format, uint32_t flags) const;
  void convert_greys(RgbaImage& image) const;
  [[noreturn]] void fail_damaged() const;

  std::string name_;
  std::shared_ptr<void> profile_;
  Model model_ = Model::kOther;
};

}  // namespace parallax
