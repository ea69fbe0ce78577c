#pragma once

#include "layout/layer_tree.h"

namespace parallax {

// Gives each stack in the layer its box, and each of the stack's layers its slot. Slots do not move, so a
// layer that is animated never pushes the others about.
void lay_out_stacks(PreparedLayer& layer, const Rect& view);

bool is_stack(const PreparedLayer& layer);

// The scale that a layer ends with or, if it shrinks to nothing, its largest. Its groups' are not included.
Vec2 settled_scale(const Layer& layer);

}  // namespace parallax
