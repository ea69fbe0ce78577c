#include "base/os/cores.h"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>

#include "base/limits.h"
#include "base/text.h"

namespace parallax {
namespace {

int allowed_cores() {
#ifdef __linux__
  // One set holds 1,024 CPUs, and the kernel refuses a mask that is shorter than its own.
  cpu_set_t allowed[64];
  return sched_getaffinity(0, sizeof allowed, allowed) == 0 ? CPU_COUNT_S(sizeof allowed, allowed) : 1;
#else
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
#endif
}

// A group has the files of version 1 or of version 2. They write -1 and "max" for no quota.
double quota_of(const fs::path& group) {
  double quota = 0;
  double period = 0;
  std::ifstream(group / "cpu.cfs_quota_us") >> quota;
  std::ifstream(group / "cpu.cfs_period_us") >> period;
  std::ifstream(group / "cpu.max") >> quota >> period;
  return quota > 0 && period > 0 ? quota / period : INFINITY;
}

}  // namespace

double cpu_quota(const fs::path& root) {
  double least = INFINITY;
  std::ifstream groups(root / "proc/self/cgroup");
  // Such as "4:cpu,cpuacct:/docker/1f" or, in version 2, "0::/system.slice/ci.service".
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    if (!controllers.empty() && std::ranges::count(split(controllers, ','), "cpu") == 0) continue;
    // A container may have its own group mounted at the top, whatever the path says.
    fs::path group = root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
    least = std::min(least, quota_of(group));
    for (const fs::path& step : fs::path(path).relative_path())
      least = std::min(least, quota_of(group /= step));
  }
  return least;
}

int available_cores() {
  return static_cast<int>(
      std::min<double>(std::min(allowed_cores(), limits::kThreads), std::ceil(cpu_quota("/"))));
}

}  // namespace parallax
