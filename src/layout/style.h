#pragma once

#include "layout/layer_tree.h"
#include "pixel/blend.h"

namespace parallax {

// A layer's own opacity, blend, gain and mix at a time, with the atmosphere between it and the camera.
DrawStyle style_at(const Viewport& viewport, const PreparedLayer& layer, double time);

// Whether a group must be drawn as one picture. This never depends on time, so a fade does not pop.
bool is_isolated(const Layer& group);

Pixel to_pixel(const Color& color);

// The most levels by which two maps of colour can differ.
double difference(const std::optional<ColorMap>& a, const std::optional<ColorMap>& b);

}  // namespace parallax
