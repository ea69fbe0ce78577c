#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parallax {

// Words that show while from ≤ t < until.
struct Cue {
  double from = 0;
  double until = 0;
  std::string words;
  // Of its times, in the file.
  size_t line = 0;
};

// Reads SRT or WebVTT, and drops their markup. The cues come in the order of their starts. Errors begin with
// `name` and the line.
std::vector<Cue> read_cues(std::string_view bytes, const std::string& name);

}  // namespace parallax
