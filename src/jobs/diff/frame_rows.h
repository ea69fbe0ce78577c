#pragma once

#include "base/files.h"
#include "base/hash.h"
#include "media/image/image_reader.h"
#include "media/image/plain_png.h"

namespace parallax {

// One frame, to be read once from top to bottom. The usual PNG is decoded only as its rows are asked for, so
// it never leaves the cache, and a file that equals another need not be decoded at all.
class FrameRows {
 public:
  explicit FrameRows(RgbaImage image) : size_(image.size()), image_(std::move(image)) {}
  explicit FrameRows(const fs::path& file);

  Size size() const { return size_; }
  // The bytes of the file that the frame came from; empty if it did not.
  const std::string& file() const { return file_; }
  // Rows are in sRGB, but converting to it can make two colours one. So after this call, two files that have
  // the same colour profile give the numbers that they store.
  void skip_shared_profile(FrameRows& other);

  // It lasts until the next call.
  const Rgba* next_row();

  // Each of these reads all the rows. Clear pixels come out as all zeros.
  RgbaImage image();
  Digest hash();

 private:
  Size size_;
  std::string name_;
  std::string file_;
  std::string profile_;
  Colors colors_ = Colors::kSrgb;
  std::unique_ptr<PlainPng> plain_;
  std::optional<RgbaImage> image_;
  int next_ = 0;
};

}  // namespace parallax
