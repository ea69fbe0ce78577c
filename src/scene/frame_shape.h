#pragma once

#include "scene/scene.h"

namespace parallax {

// The scene as an output of this size shows it: with the keys in `portrait` or `square` applied, if the
// output has that shape. The choice is final, so a preview can make it for the full size and then be small.
Scene shaped_for(Scene scene, Size output);

}  // namespace parallax
