#pragma once

#include <optional>
#include <string>
#include <vector>

namespace parallax {

// What a file's name tells about the layer in it.
struct NameHints {
  explicit NameHints(std::string_view name);

  // In the order written.
  std::vector<double> numbers;
  // From about 0 for the sky to about 10 for what is nearest; 5 if no word tells.
  double nearness = 5;
  bool sky = false;
  bool preview = false;
  bool sprite_sheet = false;
  // Some word of it tells what scenery it is, or how near.
  bool scenery = false;
  // It is something that stands on the ground, or something that never does.
  bool grounded = false;
  bool airborne = false;
};

}  // namespace parallax
