#pragma once

#include <functional>

#include "paint/text/typeset.h"

namespace parallax {

// Paints text that is set. `age` is the time since its reveal began.
using Lettering = std::function<Appearance(const Moment& moment, double age)>;

Lettering lettering_of(const Typeset& set, const Text& text);

}  // namespace parallax
