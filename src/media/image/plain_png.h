#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pixel/image.h"

struct inflate_state;

namespace parallax {

// A short cut for the usual PNG: 8-bit RGB or RGBA, not interlaced. libspng spends most of its time in zlib,
// and ISA-L inflates several times faster. It gives up on any other PNG, or at any sign of damage, and so
// leaves those to libspng. The caller has checked the header, which states `size`.
class PlainPng {
 public:
  PlainPng(std::string_view file, Size size);
  ~PlainPng();

  // The next row, which lasts until the next call; or null, if it gives up.
  const Rgba* next_row();

 private:
  int64_t inflate(size_t count);

  int rows_left_;
  // Bytes to a pixel.
  int step_ = 0;
  std::string deflated_;
  std::unique_ptr<inflate_state> stream_;
  std::vector<uint8_t> line_;
  // Two rows as the file has them, in turn, and one with alpha added.
  RgbaImage rows_;
};

std::optional<RgbaImage> decode_plain_png(std::string_view file, Size size);

// Copies a row into a new image unless it is wholly clear, so that such rows never take up memory.
void keep_unless_clear(const Rgba* row, int y, RgbaImage& image);

}  // namespace parallax
