#pragma once

#include "base/files.h"
#include "media/audio/samples.h"

namespace parallax {

// The sound of a video file, played at `speed` from sample `first` on. Sample 0 goes with the file's
// timestamp `origin`, in seconds. It seeks, and reads none of the picture.
SampleStream play_clip_sound(const fs::path& path, double origin, double speed, int64_t first);

}  // namespace parallax
