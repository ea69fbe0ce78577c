#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/error.h"

namespace parallax {

// Gathers mistakes, so that one run reports them all.
class Problems {
 public:
  // After so many, looking for more is only a waste of time.
  static constexpr size_t kMost = 50;

  void add(std::string message);
  // For a mistake that a later step will find and explain better. It is reported only if others stop the run
  // before then.
  void add_early(std::string message);
  // Runs `step` and records its Error, unless that is a LimitError. Gives whether there was none.
  bool attempt(const std::function<void()>& step);
  bool any() const { return !messages_.empty(); }
  // Throws one Error with a line for each problem, if there are any.
  void raise() const;

 private:
  std::vector<std::string> messages_;
  std::vector<std::string> early_;
  size_t repeats_ = 0;
};

}  // namespace parallax
