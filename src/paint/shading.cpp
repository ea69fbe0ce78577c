#include "paint/shading.h"

#include "base/maths.h"
#include "pixel/dither.h"

namespace parallax {
namespace {

Premultiplied color_of(const Fill::Stop& stop, double time) {
  return stop.color.at(time).premultiplied(stop.opacity.at(time));
}

}  // namespace

Shading::Shading(const Fill& fill, const Rect& box)
    : radial_(fill.radial), curve_(fill.curve), steps_(fill.steps) {
  constexpr double kShortest = 1e-6;
  for (const Fill::Stop& stop : fill.stops) stops_.push_back({stop.at, color_of(stop, 0)});
  if (plain()) return;
  if (radial_) {
    const Vec2 radius = fill.radius.value_or(box.size() / 2);
    origin_ = box.low + box.size() * fill.centre;
    slope_ = {1 / std::max(radius.x, kShortest), 1 / std::max(radius.y, kShortest)};
  } else if (fill.from || fill.to) {
    origin_.y = fill.from.value_or(box.low.y);
    const double height = fill.to.value_or(box.high.y) - origin_.y;
    slope_.y = 1 / (std::abs(height) < kShortest ? kShortest : height);
  } else {
    // As in CSS, the gradient is just long enough to reach the box's corners.
    const Vec2 along = rotate({0, -1}, maths::direction(fill.angle / 360));
    const double length =
        std::max(std::abs(along.x) * box.size().x + std::abs(along.y) * box.size().y, kShortest);
    origin_ = box.centre() - along * (length / 2);
    slope_ = along / length;
  }
}

Shading Shading::grey_interval(const Fill& fill, const Rect& box, int interval) {
  constexpr Premultiplied kStart{0, 0, 0, 255};
  constexpr Premultiplied kEnd{255, 255, 255, 255};
  Shading grey(fill, box);
  if (fill.stops.size() == 1) {
    grey.stops_ = {{0, kEnd}};
    return grey;
  }
  const double from = fill.stops[interval].at;
  const double to = fill.stops[interval + 1].at;
  grey.stops_ = std::vector<Stop>{{from, kStart}, {to, kEnd}};
  if (interval > 0) grey.stops_.insert(grey.stops_.begin(), {from});
  if (interval + 1 < intervals(fill)) grey.stops_.push_back({to});
  return grey;
}

ColorMap Shading::interval_colors(const Fill& fill, int interval, double time) {
  if (fill.stops.size() == 1) return ColorMap::multiplying(color_of(fill.stops[0], time));
  const Premultiplied start = color_of(fill.stops[interval], time);
  const Premultiplied end = color_of(fill.stops[interval + 1], time);
  ColorMap map;
  for (int i = 0; i < 4; ++i) {
    map.offset[i] = ColorMap::fixed(start[i] / 255);
    map.gain[i] = ColorMap::fixed(end[i] / 255) - map.offset[i];
  }
  return map;
}

Digest Shading::key() const {
  return key_of(bytes_of(stops_), origin_.x, origin_.y, slope_.x, slope_.y, radial_, curve_, steps_);
}

Premultiplied Shading::color_at(Vec2 point) const {
  const Vec2 scaled = (point - origin_) * slope_;
  double t = std::clamp(radial_ ? length(scaled) : scaled.x + scaled.y, 0.0, 1.0);
  if (curve_ != 1) t = curve_ == 2 ? t * t : maths::pow(t, curve_);
  if (steps_ != 0) t = std::min(std::floor(t * steps_) / (steps_ - 1), 1.0);
  const auto next =
      std::partition_point(stops_.begin(), stops_.end(), [t](const Stop& stop) { return stop.at <= t; });
  if (next == stops_.begin()) return next->color;
  Premultiplied color = next[-1].color;
  if (next == stops_.end()) return color;
  const double share = (t - next[-1].at) / (next->at - next[-1].at);
  for (int i = 0; i < 4; ++i) color[i] += (next->color[i] - color[i]) * share;
  return color;
}

void Shading::shade(const Canvas& canvas, int y, Span x, int coverage, Pixel* to) const {
  Premultiplied strength = canvas.tint.premultiplied(coverage / 255.0);
  for (double& channel : strength) channel /= 255;
  // The pattern is fixed to the picture, so that pages meet without a seam.
  const auto left = static_cast<int64_t>(-std::floor(canvas.offset.x));
  const auto row = static_cast<int64_t>(y - std::floor(canvas.offset.y));
  const bool dither = dithered();
  const auto color_under = [&](int i) {
    return color_at((Vec2{i + 0.5, y + 0.5} - canvas.offset) / canvas.scale);
  };
  const auto texel = [&](const Premultiplied& color, int i) {
    const double threshold = dither ? (bayer_rank(left + i, row) + 0.5) / 64 : 0.5;
    const auto level = [&](int channel) {
      return static_cast<uint8_t>(color[channel] * strength[channel] + threshold);
    };
    return Pixel{level(0), level(1), level(2), level(3)};
  };
  if (!by_rows()) {
    for (int i = x.begin; i < x.end; ++i) *to++ = texel(color_under(i), i);
    return;
  }
  // The texels repeat with the pattern.
  const Premultiplied color = plain() ? stops_[0].color : color_under(0);
  const int period = std::min(dither ? 8 : 1, x.size());
  for (int i = 0; i < period; ++i) to[i] = texel(color, x.begin + i);
  for (int done = period; done < x.size(); done *= 2) {
    std::copy_n(to, std::min(done, x.size() - done), to + done);
  }
}

}  // namespace parallax
