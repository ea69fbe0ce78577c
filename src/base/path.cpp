#include "base/path.h"

#include "base/error.h"
#include "base/limits.h"

#include <numbers>

namespace parallax {
namespace {

int points_in(Path::Verb verb) { return verb == Path::Verb::kCubic ? 3 : verb == Path::Verb::kClose ? 0 : 1; }

// Wang's bound on the lines that a cubic needs.
int steps_for(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  constexpr double kTolerance = 1.0 / 32;
  constexpr double kMostSteps = 512;
  const double bend = std::max(length(a - b * 2 + c), length(b - c * 2 + d));
  return static_cast<int>(std::min(std::sqrt(0.75 * bend / kTolerance), kMostSteps)) + 1;
}

// Gives `add` the end of each of those lines.
template <typename Add>
void flatten_cubic(Vec2 a, Vec2 b, Vec2 c, Vec2 d, const Add& add) {
  const int steps = steps_for(a, b, c, d);
  for (int i = 1; i < steps; ++i) {
    const double t = static_cast<double>(i) / steps;
    const double s = 1 - t;
    add(a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t));
  }
  add(d);
}

}  // namespace

Path Path::through(const Polyline& points, bool closed) {
  Path path;
  path.move_to(points.front());
  for (size_t i = 1; i < points.size(); ++i) path.line_to(points[i]);
  if (closed) path.close();
  return path;
}

Path Path::smoothly_through(const Polyline& points, bool closed) {
  const int count = static_cast<int>(points.size());
  const auto at = [&](int i) { return points[closed ? (i + count) % count : std::clamp(i, 0, count - 1)]; };
  Path path;
  path.move_to(at(0));
  for (int i = 0; i < (closed ? count : count - 1); ++i) path.spline_to(at(i - 1), at(i + 1), at(i + 2));
  if (closed) path.close();
  return path;
}

Path Path::rectangle(const Rect& rect, double corner_radius) {
  const std::array corners = rect.corners();
  const double radius = std::min({corner_radius, rect.size().x / 2, rect.size().y / 2});
  if (radius <= 0) return through({corners.begin(), corners.end()}, true);
  Path path;
  path.move_to(rect.low + Vec2{radius, 0});
  Vec2 along{radius, 0};
  for (int i = 1; i <= 4; ++i) {
    const Vec2 corner = corners[i % 4];
    path.line_to(corner - along);
    along = rotate(along, {0, 1});
    path.quarter_turn_to(corner, corner + along);
  }
  path.close();
  return path;
}

Path Path::ellipse(Vec2 centre, Vec2 radius) {
  Path path;
  Vec2 spoke{1, 0};
  path.move_to(centre + spoke * radius);
  for (int i = 0; i < 4; ++i) {
    const Vec2 next = rotate(spoke, {0, 1});
    path.quarter_turn_to(centre + (spoke + next) * radius, centre + next * radius);
    spoke = next;
  }
  path.close();
  return path;
}

// Two cubics, which stray less than 5e-6 of the radius from the arc.
void Path::quarter_turn_to(Vec2 corner, Vec2 to) {
  constexpr double kHandle = 0.265216489839544;  // 4/3 × tan(45° / 4)
  constexpr double kDiagonal = std::numbers::sqrt2 / 2;
  const Vec2 from = points_.back();
  const Vec2 leaving = corner - from;
  const Vec2 arriving = to - corner;
  const Vec2 middle = from + leaving * kDiagonal + arriving * (1 - kDiagonal);
  const Vec2 handle = (leaving + arriving) * (kDiagonal * kHandle);
  cubic_to(from + leaving * kHandle, middle - handle, middle);
  cubic_to(middle + handle, to - arriving * kHandle, to);
}

void Path::move_to(Vec2 to) {
  verbs_.push_back(Verb::kMove);
  points_.push_back(to);
}

void Path::line_to(Vec2 to) {
  verbs_.push_back(Verb::kLine);
  points_.push_back(to);
}

void Path::quad_to(Vec2 control, Vec2 to) {
  cubic_to((points_.back() + control * 2) / 3, (to + control * 2) / 3, to);
}

void Path::cubic_to(Vec2 first_control, Vec2 second_control, Vec2 to) {
  verbs_.push_back(Verb::kCubic);
  points_.insert(points_.end(), {first_control, second_control, to});
}

void Path::spline_to(Vec2 before, Vec2 to, Vec2 after) {
  const Vec2 from = points_.back();
  cubic_to(from + (to - before) / 6, to - (after - from) / 6, to);
}

void Path::append(const Path& other, Vec2 offset, Vec2 scale) {
  verbs_.insert(verbs_.end(), other.verbs_.begin(), other.verbs_.end());
  for (const Vec2 point : other.points_) points_.push_back(point * scale + offset);
}

void Path::shear(double slope) {
  for (Vec2& point : points_) point.x += slope * point.y;
}

Rect Path::bounds() const {
  if (points_.empty()) return {};
  Rect bounds{points_.front(), points_.front()};
  const auto include = [&](Vec2 point) { bounds = bounds.including(point); };
  const Vec2* p = points_.data();
  for (const Verb verb : verbs_) {
    if (verb == Verb::kCubic) {
      flatten_cubic(p[-1], p[0], p[1], p[2], include);
    } else if (verb != Verb::kClose) {
      include(*p);
    }
    p += points_in(verb);
  }
  return bounds;
}

Path Path::near(const Rect& window) const {
  Path kept;
  auto point = points_.begin();
  for (auto verb = verbs_.begin(); verb != verbs_.end();) {
    const auto first_verb = verb;
    const auto first_point = point;
    for (; verb == first_verb || (verb != verbs_.end() && *verb != Verb::kMove); ++verb) {
      point += points_in(*verb);
    }
    // A curve stays among its control points.
    Rect reach{*first_point, *first_point};
    std::for_each(first_point, point, [&](Vec2 p) { reach = reach.including(p); });
    if (!reach.overlaps(window)) continue;
    kept.verbs_.insert(kept.verbs_.end(), first_verb, verb);
    kept.points_.insert(kept.points_.end(), first_point, point);
  }
  return kept;
}

std::vector<Polyline> Path::flatten(Vec2 scale, Vec2 offset) const {
  // A curve makes at most some hundreds of points, so a short path need not be counted.
  if (std::ssize(verbs_) > limits::kFlatPoints / 1000 && flat_size(scale) > limits::kFlatPoints) {
    throw LimitError(
        fmt::format("at this size an outline has too many points: the limit is {}; use fewer or smaller "
                    "curves or letters",
                    limits::kFlatPoints));
  }
  std::vector<Polyline> lines;
  auto next = [&, point = points_.begin()]() mutable { return *point++ * scale + offset; };
  for (const Verb verb : verbs_) {
    if (verb == Verb::kMove) lines.emplace_back();
    Polyline& line = lines.back();
    if (verb == Verb::kCubic) {
      const Vec2 first = next();
      const Vec2 second = next();
      flatten_cubic(line.back(), first, second, next(), [&](Vec2 point) { line.push_back(point); });
    } else {
      line.push_back(verb == Verb::kClose ? Vec2(line.front()) : next());
    }
  }
  return lines;
}

int64_t Path::flat_size(Vec2 scale) const {
  int64_t size = 0;
  const Vec2* p = points_.data();
  for (const Verb verb : verbs_) {
    size += verb == Verb::kCubic ? steps_for(p[-1] * scale, p[0] * scale, p[1] * scale, p[2] * scale) : 1;
    p += points_in(verb);
  }
  return size;
}

}  // namespace parallax
