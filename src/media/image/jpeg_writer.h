#pragma once

#include <string>

#include "pixel/image.h"

namespace parallax {

// The values are the usual quality from 1 to 100. Above 90, colour keeps its full resolution.
enum class JpegQuality { kPreview = 85, kStill = 93 };

// A JPEG file's bytes. What is transparent shows over black.
std::string encode_jpeg(const RgbaImage& image, JpegQuality quality = JpegQuality::kPreview);

}  // namespace parallax
