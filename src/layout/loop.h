#pragma once

#include "layout/prepared_scene.h"

namespace parallax {

// Nudges each repeating layer to move by a whole number of periods in the prepared scene's loop, and gives a
// line for each that it changed. Whatever still does not end as it starts is added to `faults`.
std::vector<std::string> close_loop(const PreparedScene& scene, const std::vector<PreparedLayer*>& layers,
                                    std::vector<LoopFault>& faults);

}  // namespace parallax
