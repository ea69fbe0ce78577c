#pragma once

#include "jobs/render.h"

namespace parallax {

struct BatchOptions {
  std::vector<fs::path> scenes;
  std::optional<fs::path> rows;
  // Empty to list the jobs without naming their outputs.
  std::string pattern;
  // Each gets a job for every scene and row.
  std::vector<const Platform*> platforms;
  // Its shard divides the jobs.
  RenderOptions render;
  bool dry_run = false;
  bool force = false;
};

// One scene with one row, for one platform.
struct Job {
  enum class State { kPending, kUnchanged, kRendered, kFailed };

  fs::path scene;
  // 0 in a batch without rows.
  int64_t row = 0;
  // For messages: "rows.csv row 3", with the scene and the platform if there are several.
  std::string title;
  std::string first_cell;
  // Empty if the row does not give a name.
  fs::path output;
  // Empty unless one is wanted.
  fs::path poster;
  const Platform* platform = nullptr;
  Overrides overrides;
  State state = State::kPending;
  // Why it failed.
  std::string problem;

  // Fails the job, unless it is over already.
  void refuse(const std::string& cause);
  // Runs a step of a pending job, and fails the job alone if the step fails.
  void attempt(const std::function<void()>& step);
};

// Every scene with every row and platform, those of one scene together. A job whose row or output name is
// wrong has failed already; what is wrong for them all is thrown.
std::vector<Job> list_jobs(const BatchOptions& options, Reporter& reporter);

}  // namespace parallax
