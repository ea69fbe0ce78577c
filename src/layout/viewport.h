#pragma once

#include <memory>
#include <optional>

#include "scene/views.h"

namespace parallax {

// A scene as an output of some size and rate shows it.
class Viewport {
 public:
  struct Settings {
    Size size;
    FrameRate rate;
    Views views;
    // For loading art.
    int threads = 1;
    // A loop that cannot close is then listed in loop_faults, not refused.
    bool allow_open_loop = false;
  };

  Viewport(std::shared_ptr<const Scene> scene, Settings settings);

  const Scene& spec() const { return *spec_; }
  const Settings& settings() const { return settings_; }
  // Output pixels to a design pixel, and the part of the design that `fit` and `align` measure.
  double scale() const { return scale_; }
  const Rect& view() const { return view_; }
  Vec2 to_output(Vec2 design) const { return (design - view_.low) * scale_; }

  // The exact length of a looping scene's lap.
  std::optional<double> loop() const { return loop_; }
  // The time to draw, once the scene has been showing for so long: a loop starts over, and a time that is a
  // frame's but for rounding is exactly that frame's.
  double time_after(double elapsed) const;

 private:
  std::shared_ptr<const Scene> spec_;
  Settings settings_;
  double scale_ = 1;
  Rect view_;
  std::optional<double> loop_;
};

}  // namespace parallax
