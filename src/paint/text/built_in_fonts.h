#pragma once

#include <span>
#include <string_view>

// The font files that the build copies into the program.
namespace parallax {

struct BuiltInFace {
  double weight = 400;
  bool italic = false;
  std::string_view bytes;
};

// Roboto, in six weights, upright and italic.
std::span<const BuiltInFace> built_in_faces();
// Symbola, for the stars, arrows and other symbols that Roboto lacks.
std::string_view built_in_symbols();

}  // namespace parallax
