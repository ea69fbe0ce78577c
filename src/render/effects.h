#pragma once

#include "layout/viewport.h"
#include "render/draw_list_builder.h"

namespace parallax {

// Items after a layer's, a group's or a scene's effects, as those are at a time on its own clock. `window` is
// the part of the frame that the scene fills.
std::vector<Item> with_effects(std::vector<Item> items, const std::vector<EffectSpec>& effects, double time,
                               const Viewport& viewport, Box window, DrawListBuilder& builder);

}  // namespace parallax
