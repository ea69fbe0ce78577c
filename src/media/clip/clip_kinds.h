#pragma once

#include "media/clip/clip_file.h"

// The kinds of clip that open_clip picks among. `key` is for their facts.
namespace parallax {

// Whatever FFmpeg reads: videos, GIF and APNG.
std::shared_ptr<const ClipFile> open_video(const fs::path& path, const Digest& key);
std::shared_ptr<const ClipFile> open_webp(const fs::path& path, const Digest& key);
std::shared_ptr<const ClipFile> open_sequence(const fs::path& pattern, FrameRate rate);

}  // namespace parallax
