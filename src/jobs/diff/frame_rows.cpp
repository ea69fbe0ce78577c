#include "jobs/diff/frame_rows.h"

#include "base/limits.h"
#include "media/image/metadata.h"
#include "pixel/compare.h"

namespace parallax {

FrameRows::FrameRows(const fs::path& file)
    : name_(file.string()), file_(read_file(file, limits::kAssetBytes)) {
  ImageMetadata metadata = metadata_of(file_, name_);
  profile_ = std::move(metadata.profile);
  const std::optional<Size> size = metadata.orientation == 1 ? png_size(file_, name_) : std::nullopt;
  if (!size) image_ = decode_image(file_, name_);
  size_ = size ? *size : image_->size();
}

void FrameRows::skip_shared_profile(FrameRows& other) {
  if (profile_.empty() || profile_ != other.profile_) return;
  for (FrameRows* frame : {this, &other}) {
    frame->colors_ = Colors::kAsStored;
    if (frame->image_) frame->image_ = decode_image(frame->file_, frame->name_, Colors::kAsStored);
  }
}

const Rgba* FrameRows::next_row() {
  const int y = next_++;
  if (!image_ && (profile_.empty() || colors_ == Colors::kAsStored)) {
    if (!plain_) plain_ = std::make_unique<PlainPng>(file_, size_);
    if (const Rgba* row = plain_->next_row()) return row;
  }
  if (!image_) image_ = decode_image(file_, name_, colors_);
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
