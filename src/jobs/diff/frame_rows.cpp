#include "jobs/diff/frame_rows.h"

#include "base/limits.h"
#include "media/image/image_reader.h"
#include "pixel/compare.h"

namespace parallax {

FrameRows::FrameRows(const fs::path& file) : name_(file.string()) {
  std::string bytes = read_file(file, limits::kAssetBytes);
  if (const std::optional<Size> size = png_size(bytes, name_)) {
    size_ = *size;
    png_ = std::move(bytes);
  } else {
    image_ = decode_image(bytes, name_);
    size_ = image_->size();
  }
}

const Rgba* FrameRows::next_row() {
  const int y = next_++;
  if (!image_) {
    if (!plain_) plain_ = std::make_unique<PlainPng>(png_, size_);
    if (const Rgba* row = plain_->next_row()) return row;
    image_ = decode_image(png_, name_);
  }
  return image_->row(y);
}

RgbaImage FrameRows::image() {
  RgbaImage whole(size_);
  for (int y = 0; y < size_.height; ++y) drop_hidden_colors(next_row(), whole.row(y), size_.width);
  return whole;
}

Digest FrameRows::hash() {
  Hasher hasher;
  RgbaImage row({size_.width, 1});
  for (int y = 0; y < size_.height; ++y) {
    drop_hidden_colors(next_row(), row.row(0), size_.width);
    hasher.add(row.row(0), row.area() * sizeof(Rgba));
  }
  return hasher.digest();
}

}  // namespace parallax
