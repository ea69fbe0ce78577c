#pragma once

#include <vector>

#include "paint/painter.h"

namespace parallax {

// Lays the parts of several things that are coloured alike, such as letters, over each other: all their first
// parts make one picture, and so on. One picture is much quicker to blur and to draw than many small ones.
class Overlay {
 public:
  // A point p of the parts goes at p × scale + origin.
  void add(const std::vector<Part>& parts, Vec2 origin, double scale, double opacity);
  std::vector<Part> parts() const;

 private:
  std::vector<std::pair<Part, std::vector<PicturePtr>>> layers_;
};

}  // namespace parallax
