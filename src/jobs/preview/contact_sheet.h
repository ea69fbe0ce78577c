#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pixel/image.h"

namespace parallax {

// Lines of labelled pictures under a title.
struct ContactSheet {
  struct Thumbnail {
    // On the sheet. The image is this size, or a whole number of times smaller.
    Size size;
    double time = 0;
    // It stands opposite the time.
    std::string caption;
    std::shared_ptr<const RgbaImage> image;
    bool opaque = true;
  };
  struct Line {
    // May be empty.
    std::string heading;
    std::vector<Thumbnail> pictures;
  };

  // Fills the lines with pictures of one size; by default, so that the sheet has about the shape of a screen.
  void arrange(const std::vector<Thumbnail>& pictures, std::optional<int> columns);
  // These need no images.
  Size size() const;
  bool fits() const;
  // Fails unless it fits.
  std::string png(int threads) const;

  std::string title;
  std::string facts;
  // The least width of a picture's cell, which leaves room for its labels.
  int narrowest_cell = 260;
  std::vector<Line> lines;
};

}  // namespace parallax
