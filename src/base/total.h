#pragma once

#include <cstdint>

#include "base/source_location.h"

namespace parallax {

// How many there are of something in a whole scene, held to a limit. Add to it before making the things.
class Total {
 public:
  Total(int64_t most, const char* what, const char* mend) : most_(most), what_(what), mend_(mend) {}

  template <typename Integer>
  void add(Integer count, const SourceLocation& location) {
    if ((count_ += static_cast<int64_t>(count)) <= most_) return;
    throw LimitError(fmt::format("{}: the scene has too many {}: the limit is {}; {}", location.text(), what_,
                                 most_, mend_));
  }

 private:
  int64_t most_;
  const char* what_;
  const char* mend_;
  int64_t count_ = 0;
};

}  // namespace parallax
