#pragma once

#include "jobs/diff/comparison.h"

namespace parallax {

// Fails if a report in this folder would overwrite something that the side reads, or be taken for its frames.
void check_report_folder(const fs::path& folder, const Side& side);

// Writes index.html, with pictures of a few of the frames that differ. The page needs nothing else.
// The pictures of an earlier report in the folder are removed.
void write_report(const fs::path& folder, Side& expected, Side& actual, const Comparison& comparison,
                  const Tolerance& tolerance, int threads);

}  // namespace parallax
