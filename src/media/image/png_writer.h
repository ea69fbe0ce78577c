#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/files.h"
#include "pixel/image.h"

namespace parallax {

// Makes a PNG file from a few rows at a time, which it compresses while they are in cache.
class PngEncoder {
 public:
  // Replaces what `file` holds. The file of an opaque picture has no alpha channel.
  PngEncoder(Size size, bool opaque, std::string& file);
  ~PngEncoder();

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

std::string encode_png(const RgbaImage& image);
void write_png(const fs::path& path, const RgbaImage& image);

}  // namespace parallax
