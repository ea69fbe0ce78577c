#pragma once

#include "layout/prepared_scene.h"
#include "render/draw_list_builder.h"

namespace parallax {

// Picks the layers to draw. It is not asked about groups.
using LayerFilter = std::function<bool(const PreparedLayer&)>;

// Where a scene is in the frame, if a slide has moved it by `shift`.
Box window_of(const Viewport& viewport, Vec2 shift);

// The draws of a prepared scene's own layers at a time, back to front, with the picture moved by `shift`.
std::vector<Item> layer_draws(const PreparedScene& scene, double time, Vec2 shift, DrawListBuilder& builder,
                              const LayerFilter& only = {});

}  // namespace parallax
