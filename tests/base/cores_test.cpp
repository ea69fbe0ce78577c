#include "base/os/cores.h"

#include <cmath>

#include "support/workspace.h"

namespace parallax::test {
namespace {

double quota_with(const std::string& groups, const std::map<std::string, std::string>& files) {
  const Workspace root;
  root.write("proc/self/cgroup", groups);
  for (const auto& [name, text] : files) root.write("sys/fs/cgroup/" + name, text + "\n");
  return cpu_quota(root / "");
}

TEST(CpuQuota, IsTheLowestAmongAGroupAndItsAncestors) {
  EXPECT_EQ(quota_with("0::/\n", {{"cpu.max", "200000 100000"}}), 2);
  EXPECT_EQ(quota_with("0::/ci/job:7/step\n", {{"ci/cpu.max", "800000 100000"},
                                               {"ci/job:7/cpu.max", "75000 50000"},
                                               {"ci/job:7/step/cpu.max", "max 100000"},
                                               {"other/cpu.max", "1000 100000"}}),
            1.5);
}

TEST(CpuQuota, IsReadFromVersionOneInAContainer) {
  EXPECT_EQ(quota_with("5:cpuset:/small\n4:cpu,cpuacct:/docker/1f\n0::/\n",
                       {{"cpu/cpu.cfs_quota_us", "300000"},
                        {"cpu/cpu.cfs_period_us", "100000"},
                        {"cpu/small/cpu.cfs_quota_us", "1000"},
                        {"cpu/small/cpu.cfs_period_us", "100000"}}),
            3);
}

TEST(CpuQuota, IsInfiniteWhereThereIsNone) {
  EXPECT_EQ(quota_with("", {}), INFINITY);
  EXPECT_EQ(quota_with("0::/\n", {{"cpu.max", "max 100000"}}), INFINITY);
  EXPECT_EQ(quota_with("1:cpu:/\n", {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}}),
            INFINITY);
}

TEST(AvailableCores, AreThoseThatNprocCountsWithinTheQuota) {
  const double allowed = std::stod(Workspace().run("env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc").out);
  EXPECT_NEAR(available_cores(), std::min(allowed, cpu_quota("/")), 0.999);
}

}  // namespace
}  // namespace parallax::test
