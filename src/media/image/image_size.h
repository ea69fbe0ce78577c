#pragma once

#include <optional>

#include "base/files.h"
#include "base/geometry.h"

namespace parallax {

// What a bitmap's header says, without decoding it. Nothing for any other file, or one that cannot be read.
std::optional<Size> stated_image_size(const fs::path& path);

}  // namespace parallax
