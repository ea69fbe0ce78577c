#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "media/image/color_profile.h"

namespace parallax {

// What a PNG, JPEG or WebP says about how its stored pixels are to be shown.
struct ImageMetadata {
  // An ICC profile. Empty if there is none, or if it is sRGB's.
  std::string profile;
  // As EXIF numbers the turns and flips, from 1 to 8.
  int orientation = 1;

  bool operator==(const ImageMetadata&) const = default;
};

// Decodes no pixels. Any other kind of file has no metadata. A damaged profile is an error that starts with
// `name`.
ImageMetadata metadata_of(std::string_view file, const std::string& name);

// Nothing if the colours need no converting.
std::optional<ColorProfile> profile_in(const ImageMetadata& metadata, const std::string& name);

}  // namespace parallax
