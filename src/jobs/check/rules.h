#pragma once

#include "jobs/check/inspector.h"

// docs/commands.md says what each rule lets pass.
namespace parallax {

std::vector<Finding> find_invisible(const Inspector& inspector, int threads);

// These look at one of the layers that are drawn.
std::optional<Finding> find_text_outside(const Inspector& inspector, const PreparedLayer& layer);
std::optional<Finding> find_seam(const Inspector& inspector, const PreparedLayer& layer, int axis);
std::optional<Finding> find_gap(const Inspector& inspector, const PreparedLayer& layer);
std::optional<Finding> find_cut_shape(const Inspector& inspector, const PreparedLayer& layer);

}  // namespace parallax
