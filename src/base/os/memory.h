#pragma once

#include <cstdint>

namespace parallax {

// The bytes of address space that `ulimit -v` allows the process: a huge number if it is not set.
int64_t memory_cap();

}  // namespace parallax
