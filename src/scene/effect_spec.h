#pragma once

#include <string_view>
#include <vector>

#include "base/source_location.h"
#include "scene/curve.h"

namespace parallax {

// An entry of `effects`. Every kind has this one form: a name, and values in the order in which the kind
// lists them.
struct EffectSpec {
  struct Parameter {
    Animated<double> value;
    // It is in design pixels.
    bool is_length = false;
  };

  std::string_view kind;
  std::vector<Parameter> parameters;
  SourceLocation location;

  // For an output with `scale` pixels to a design pixel.
  std::vector<double> values_at(double time, double scale) const {
    std::vector<double> values;
    values.reserve(parameters.size());
    for (const Parameter& each : parameters)
      values.push_back(each.value.at(time) * (each.is_length ? scale : 1));
    return values;
  }
};

}  // namespace parallax
