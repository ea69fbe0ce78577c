#pragma once

#include <cstdint>
#include <vector>

#include "base/geometry.h"

namespace parallax {

using Polyline = std::vector<Vec2>;

// Outlines made of straight lines and cubic Bézier curves.
class Path {
 public:
  // kMove and kLine have one point each, kCubic three and kClose none.
  enum class Verb : uint8_t { kMove, kLine, kCubic, kClose };

  static Path through(const Polyline& points, bool closed);
  // A Catmull-Rom spline.
  static Path smoothly_through(const Polyline& points, bool closed);
  static Path rectangle(const Rect& rect, double corner_radius = 0);
  static Path ellipse(Vec2 centre, Vec2 radius);

  void move_to(Vec2 to);
  void line_to(Vec2 to);
  void quad_to(Vec2 control, Vec2 to);
  void cubic_to(Vec2 first_control, Vec2 second_control, Vec2 to);
  // One piece of a Catmull-Rom spline, which comes from `before` and goes on to `after`.
  void spline_to(Vec2 before, Vec2 to, Vec2 after);
  void close() { verbs_.push_back(Verb::kClose); }
  void append(const Path& other, Vec2 offset, Vec2 scale = {1, 1});
  // Moves each point across by `slope` times its y.
  void shear(double slope);

  const std::vector<Verb>& verbs() const { return verbs_; }
  const std::vector<Vec2>& points() const { return points_; }
  Rect bounds() const;
  // Without the outlines that lie wholly outside the window.
  Path near(const Rect& window) const;

  // The outlines at p × scale + offset, with curves cut into lines that stray less than 1/32 from them.
  // A closed outline ends on its first point. Throws a LimitError if there would be too many.
  std::vector<Polyline> flatten(Vec2 scale, Vec2 offset) const;
  // How many points that gives, which may be hundreds for each curve.
  int64_t flat_size(Vec2 scale) const;

 private:
  void quarter_turn_to(Vec2 corner, Vec2 to);

  std::vector<Verb> verbs_;
  std::vector<Vec2> points_;
};

}  // namespace parallax
