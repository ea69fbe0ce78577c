#pragma once

#include "layout/title.h"

namespace parallax {

// In a view narrower than the design, finds the titles, wraps their text anew where that saves shrinking it,
// and keeps apart those that the design has apart. In any other view nothing is a title.
void arrange_titles(const Viewport& viewport, std::span<PreparedLayer* const> layers, Assets& assets);

}  // namespace parallax
