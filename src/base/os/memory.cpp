#include "base/os/memory.h"

#include <sys/resource.h>

#include <algorithm>

namespace parallax {

int64_t memory_cap() {
  rlimit cap{};
  return getrlimit(RLIMIT_AS, &cap) == 0 ? static_cast<int64_t>(std::min<rlim_t>(cap.rlim_cur, INT64_MAX))
                                         : INT64_MAX;
}

}  // namespace parallax
