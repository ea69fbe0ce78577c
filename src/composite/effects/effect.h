#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "pixel/image.h"

namespace parallax {

// A stage that changes a whole picture after it has been drawn. A pixel of its result depends only on its
// place in the frame and on the pixels within reach of it.
class Effect {
 public:
  virtual ~Effect() = default;
  // How far it reads to either side of a pixel, across and down. A picture grows by as much.
  virtual Size reach() const = 0;
  // Writes a box of the frame to `to`. `from` holds that box grown by the reach, and may be overwritten.
  virtual void apply(View<Pixel> from, Box box, View<Pixel> to) const = 0;
};

// The values of an effect's parameters in one frame, in the order in which scene/read/effects.cpp lists them.
// Lengths are in output pixels.
using EffectValues = std::span<const double>;

// Gives null if the values make it do nothing.
std::unique_ptr<const Effect> make_effect(std::string_view kind, EffectValues values);

// One file each.
std::unique_ptr<const Effect> make_blur(EffectValues values);

}  // namespace parallax
