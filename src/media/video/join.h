#pragma once

#include <vector>

#include "media/output/output.h"

namespace parallax {

struct JoinedVideo {
  int64_t frames = 0;
  Size size;
  FrameRate rate;
};

// Which part of which render a file is. Fails if it is not a shard's.
Shard shard_of(const fs::path& part);

// Joins the shards of a video or of a .hashes file, given in any order, without re-encoding the picture. Of
// `output` it uses the path, the audio and `note`. Fails if a part is missing, repeated, cut off or from
// another render.
JoinedVideo join_parts(const std::vector<fs::path>& paths, const Output& output);

}  // namespace parallax
