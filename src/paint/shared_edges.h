#pragma once

#include <span>

#include "base/path.h"

namespace parallax {

// For each filled path, whether it abuts another: the two lie on opposite sides of a line that both follow.
std::vector<bool> find_shared_edges(std::span<const Path* const> paths);

}  // namespace parallax
