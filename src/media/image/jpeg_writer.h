#pragma once

#include <string>

#include "pixel/image.h"

namespace parallax {

// A JPEG file's bytes, good enough to look at. The image must be opaque.
std::string encode_jpeg(const RgbaImage& image);

}  // namespace parallax
