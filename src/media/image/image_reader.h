#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"
#include "pixel/image.h"

namespace parallax {

// What to do with a picture that has a colour profile.
enum class Colors { kSrgb, kAsStored };

// Decodes PNG, JPEG, WebP, GIF (its first frame), BMP or TGA, told apart by content, and turns it upright. A
// damaged or cut-off image is an error that starts with `name`. Colour under alpha 0 may be dropped.
RgbaImage decode_image(std::string_view bytes, const std::string& name, Colors colors = Colors::kSrgb);

RgbaImage read_image(const fs::path& path);

// Each fails with an error that starts with `name`: if the size is past the limits, or if the file only
// stands for one that Git LFS has not fetched.
Size checked_image_size(int64_t width, int64_t height, const std::string& name);
void refuse_lfs_pointer(std::string_view bytes, const std::string& name);

// The stored size of a PNG whose header and end are intact, without decoding it. Nothing for any other file.
std::optional<Size> png_size(std::string_view bytes, const std::string& name);

}  // namespace parallax
