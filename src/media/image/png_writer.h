#pragma once

#include <string>

#include "base/files.h"
#include "pixel/image.h"

namespace parallax {

// The values are libdeflate's levels. A small file takes about three times as long, and saves a tenth.
enum class PngEffort { kQuick = 2, kSmall = 8 };

// A PNG file's bytes. The file of an opaque picture has no alpha channel.
std::string encode_png(const RgbaImage& image, PngEffort effort = PngEffort::kQuick, int threads = 1);
void write_png(const fs::path& path, const RgbaImage& image);

bool is_opaque(const RgbaImage& image);

}  // namespace parallax
