#include "layout/viewport.h"

#include <algorithm>
#include <cmath>

namespace parallax {

Viewport::Viewport(std::shared_ptr<const Scene> scene, Settings settings)
    : spec_(std::move(scene)), settings_(std::move(settings)) {
  const Vec2 design = spec_->size.vec();
  const Vec2 output = settings_.size.vec();
  scale_ = output.y / design.y;
  const double width = output.x * design.y / output.y;
  const double left = spec_->camera.anchor.at(0).x * (design.x - width);
  view_ = {{left, 0}, {left + width, design.y}};
  // A size such as 854x480 is the design's aspect, rounded. Showing a sliver beyond the design would give
  // it a rim, so a sliver is cut off its bottom instead.
  if (width > design.x && (width - design.x) * scale_ <= std::max(design.x / design.y, 1.0) + 1e-9) {
    scale_ = output.x / design.x;
    view_ = {{}, design};
  }
  loop_ = spec_->lap_at(settings_.rate);
}

double Viewport::time_after(double elapsed) const {
  if (loop_) elapsed -= std::floor((elapsed + kSameTime) / *loop_) * *loop_;
  const double on_frame = settings_.rate.time_of(settings_.rate.count_in(elapsed));
  return std::abs(elapsed - on_frame) < kSameTime ? on_frame : elapsed;
}

}  // namespace parallax
