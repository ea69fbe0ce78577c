#pragma once

#include <map>

#include "media/output/output.h"

namespace parallax {

// Fails if a frame would replace a file that is no earlier frame.
void check_png_frames(const FrameSource& source, const Output& output);

// The bytes of a sequence's frame, with the mark by which a later run knows it.
std::string encode_frame(const RgbaImage& image, int64_t number);

// Removes frames, given by number, that their sequence no longer has, and says so. A file without that
// frame's mark stays.
void remove_own_frames(const std::map<int64_t, fs::path>& frames, const fs::path& sequence,
                       const std::function<void(const std::string&)>& note);

}  // namespace parallax
