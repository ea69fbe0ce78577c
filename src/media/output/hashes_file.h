#pragma once

#include <string>
#include <vector>

#include "base/files.h"
#include "base/frame_rate.h"
#include "base/geometry.h"
#include "base/hash.h"
#include "pixel/frame_source.h"

// The text of a .hashes file: a header, then a line for each frame.
namespace parallax {

constexpr int kHashesVersion = 1;

// Goes up with each release that draws some scene differently, so that `diff` can say why frames differ.
constexpr int kDrawingRevision = 2;

// "# parallax hashes 1 size=1920x1080 fps=60 revision=2\n"
std::string hashes_header(Size size, FrameRate rate, int revision = kDrawingRevision);

// "FRAME HASH\n". The hash is of the frame's straight RGBA rows.
std::string hashes_line(int64_t frame, Digest hash);

// The hashes of a few frames from index `first`, drawn together on the calling thread.
std::vector<Digest> hash_frames(const FrameSource& source, int64_t first, int frames);

struct HashesFile {
  struct Line {
    int64_t frame = 0;
    Digest hash;
  };

  Size size;
  FrameRate rate;
  // Of the drawing. Releases up to 0.2.0 did not write it.
  int revision = 1;
  // In order of frame, each once.
  std::vector<Line> lines;
};

// Takes the lines in any order, with blank lines and `#` comments, so shards' files may be concatenated.
HashesFile read_hashes(const fs::path& path);

}  // namespace parallax
