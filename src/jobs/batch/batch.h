#pragma once

#include "jobs/batch/job.h"

namespace parallax {

// Checks every job, then renders those that are sound and have changed. Gives the shard's jobs, each in the
// state that it ended in; only a dry run leaves any pending.
std::vector<Job> run_batch(const BatchOptions& options, RunContext& context, Reporter& reporter);

}  // namespace parallax
