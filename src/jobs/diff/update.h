#pragma once

#include "jobs/diff/comparison.h"
#include "jobs/reporter.h"

namespace parallax {

// Fails unless the expected side can take these frames of the actual one.
void check_updatable(const Side& expected, const Side& actual, const Numbers& numbers, bool all_frames);

// Makes the frames that differ what the actual side has: replaced, added or removed. The others stay as they
// are, and nothing changes until all the new ones are ready.
void update(const Side& expected, Side& actual, const Comparison& comparison, int threads,
            Reporter& reporter);

}  // namespace parallax
