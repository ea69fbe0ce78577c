#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pixel/image.h"

namespace parallax {

// Makes a PNG file from a few rows at a time, which it compresses while they are in cache. It is for
// sequences of frames, where speed counts most. Single pictures go through png_writer.h.
class PngStream {
 public:
  // Replaces what `file` holds. The file of an opaque picture has no alpha channel.
  PngStream(Size size, bool opaque, std::string& file);
  ~PngStream();

  // The next rows down. The last of them completes the file.
  void add(View<const Rgba> rows);

 private:
  struct Deflater;

  void compress(std::span<uint8_t> bytes);

  int channels_;
  int rows_left_;
  std::string& file_;
  std::vector<Rgba> above_;
  std::unique_ptr<Deflater> deflater_;
  size_t data_start_ = 0;
};

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

// Four bytes, as PNG stores a number.
std::string big_endian(size_t number);
std::string png_chunk(std::string_view type, std::string_view data);

}  // namespace parallax
