#pragma once

#include "base/files.h"

namespace parallax {

// The cores that this process may run on, or fewer if a CPU quota cannot keep them all busy.
int available_cores();

// The lowest CPU quota of this process's control groups and their ancestors, in cores; infinite if none has
// one. /proc and /sys are looked for under `root`.
double cpu_quota(const fs::path& root);

}  // namespace parallax
