#include "scene/curve.h"

#include <numbers>
#include <span>

#include "base/hash.h"
#include "base/maths.h"

namespace parallax {

// A key, with the segment that arrives at it as a cubic Bézier: `time` holds its control points as
// fractions of the segment's length, and `rise` as differences from the previous key's value.
struct Curve::Knot {
  double t = 0;
  double value = 0;
  std::array<double, 2> time{1.0 / 3, 2.0 / 3};
  std::array<double, 3> rise{};
  bool straight = false;
  // The integral from the first key to this one.
  double area = 0;

  double parameter_at(double fraction) const;
  double rise_at(double fraction) const;
  double rise_area(double fraction) const;
};

namespace {

double bezier(double b, double c, double d, double u) {
  const double v = 1 - u;
  return 3 * v * u * (v * b + u * c) + u * u * u * d;
}

double bezier_slope(double b, double c, double d, double u) {
  const double v = 1 - u;
  return 3 * (v * v * b + 2 * v * u * (c - b) + u * u * (d - c));
}

// A part of an ease that is a cubic in time. All are fractions of the whole segment's length or rise.
struct Arc {
  double end = 0;
  std::array<double, 2> handles{};
  double value = 0;
};

// A ball dropped on the key: parabolas, each half as long and a quarter as high as the one before.
constexpr Arc kBounce[] = {{4.0 / 11, {0, 1.0 / 3}, 1},
                           {8.0 / 11, {2.0 / 3, 2.0 / 3}, 1},
                           {10.0 / 11, {11.0 / 12, 11.0 / 12}, 1},
                           {1, {47.0 / 48, 47.0 / 48}, 1}};
// From rest to rest, in swings that each miss the key by 0.3 of the miss before.
constexpr Arc kSpring[] = {{0.2, {0, 1.3}, 1.3},
                           {0.4, {1.3, 0.91}, 0.91},
                           {0.6, {0.91, 1.027}, 1.027},
                           {0.8, {1.027, 0.9919}, 0.9919},
                           {1, {0.9919, 1}, 1}};

std::span<const Arc> arcs_of(const Ease& ease) {
  if (ease.kind == Ease::Kind::kBounce) return kBounce;
  if (ease.kind == Ease::Kind::kSpring) return kSpring;
  return {};
}

using Keys = std::vector<Curve::Key>;

double mean_speed(const Keys& keys, size_t segment) {
  return (keys[segment].value - keys[segment - 1].value) / (keys[segment].t - keys[segment - 1].t);
}

// The speed with which a segment that is not a spline starts or ends.
double end_speed(const Keys& keys, size_t segment, bool at_start) {
  const Ease& ease = keys[segment].ease;
  if (ease.kind == Ease::Kind::kHold || !arcs_of(ease).empty()) return 0;
  if (ease.kind == Ease::Kind::kLinear) return mean_speed(keys, segment);
  Vec2 handle = at_start ? ease.first : Vec2{1, 1} - ease.second;
  if (handle == Vec2{}) handle = at_start ? ease.second : Vec2{1, 1} - ease.first;
  return mean_speed(keys, segment) * handle.y / std::max(handle.x, 1e-9);
}

// A spline's speed at a key: none at the ends and at a turn, else that of its neighbours.
double spline_speed(const Keys& keys, size_t key) {
  if (key == 0 || key + 1 == keys.size()) return 0;
  if (keys[key].ease.kind != Ease::Kind::kSmooth) return end_speed(keys, key, false);
  if (keys[key + 1].ease.kind != Ease::Kind::kSmooth) return end_speed(keys, key + 1, true);
  const double before = mean_speed(keys, key);
  const double after = mean_speed(keys, key + 1);
  return before * after <= 0 ? 0 : 2 * before * after / (before + after);
}

}  // namespace

double Curve::Knot::parameter_at(double fraction) const {
  if (time[0] == 1.0 / 3 && time[1] == 2.0 / 3) return fraction;
  // Newton's method, kept inside a shrinking bracket.
  double low = 0;
  double high = 1;
  double u = fraction;
  for (int i = 0; i < 60; ++i) {
    const double error = bezier(time[0], time[1], 1, u) - fraction;
    if (std::abs(error) < 1e-15) break;
    (error < 0 ? low : high) = u;
    const double next = u - error / std::max(bezier_slope(time[0], time[1], 1, u), 1e-12);
    u = next > low && next < high ? next : (low + high) / 2;
  }
  return u;
}

double Curve::Knot::rise_at(double fraction) const {
  return straight ? rise[2] * fraction : bezier(rise[0], rise[1], rise[2], parameter_at(fraction));
}

// The integrand is of degree 5 in the parameter, so Gauss's three points are exact.
double Curve::Knot::rise_area(double fraction) const {
  if (straight) return rise[2] * fraction * fraction / 2;
  const double end = parameter_at(fraction);
  double sum = 0;
  for (const auto& [at, weight] : maths::kGaussPoints) {
    sum += weight * bezier(rise[0], rise[1], rise[2], at * end) * bezier_slope(time[0], time[1], 1, at * end);
  }
  return sum * end;
}

Curve::Curve(const std::vector<Key>& keys, bool repeats)
    : wave_{keys[0].value, keys[0].value}, repeats_(repeats) {
  if (std::all_of(keys.begin(), keys.end(), [&](const Key& key) { return key.value == wave_.from; })) return;
  Knots knots{{keys[0].t, keys[0].value}};
  const auto add = [&](Knot knot) {
    const Knot& last = knots.back();
    knot.area = last.area + (knot.t - last.t) * (last.value + knot.rise_area(1));
    knots.push_back(knot);
  };
  for (size_t i = 1; i < keys.size(); ++i) {
    const Ease& ease = keys[i].ease;
    const double length = keys[i].t - keys[i - 1].t;
    const double rise = keys[i].value - keys[i - 1].value;
    for (const Arc& arc : arcs_of(ease)) {
      const auto value = [&](double share) {
        return share == 1 ? keys[i].value : keys[i - 1].value + rise * share;
      };
      const double from = knots.back().value;
      add({.t = arc.end == 1 ? keys[i].t : std::min(keys[i - 1].t + length * arc.end, keys[i].t),
           .value = value(arc.value),
           .rise = {value(arc.handles[0]) - from, value(arc.handles[1]) - from, value(arc.value) - from}});
    }
    if (!arcs_of(ease).empty()) continue;
    Knot knot{keys[i].t, keys[i].value};
    if (ease.kind == Ease::Kind::kBezier) {
      knot.time = {ease.first.x, ease.second.x};
      knot.rise = {rise * ease.first.y, rise * ease.second.y, rise};
    } else if (ease.kind == Ease::Kind::kSmooth) {
      // Handles that stay between the keys keep the whole curve there.
      const auto handle = [&](size_t key) {
        return std::clamp(spline_speed(keys, key) * length / 3, std::min(rise, 0.0), std::max(rise, 0.0));
      };
      knot.rise = {handle(i - 1), rise - handle(i), rise};
    } else {
      knot.straight = true;
      knot.rise[2] = ease.kind == Ease::Kind::kHold ? 0 : rise;
    }
    add(knot);
  }
  knots_ = std::make_shared<const Knots>(std::move(knots));
}

namespace {

template <typename Knots>
auto first_after(const Knots& knots, double t) {
  return std::partition_point(knots.begin(), knots.end(), [t](const auto& knot) { return knot.t <= t; });
}

}  // namespace

double Curve::lap() const { return knots_->back().t - knots_->front().t; }

// A lap that ends exactly now is over, whatever the rounding.
double Curve::laps_at(double t) const {
  return repeats_ ? std::max(std::floor((t - knots_->front().t) / lap() + 1e-9), 0.0) : 0;
}

double Curve::at(double t) const {
  if (constant()) return wave_.from;
  if (!knots_) {
    return wave_.from +
           (wave_.to - wave_.from) * (1 - maths::direction(t / wave_.period + wave_.phase).x) / 2;
  }
  // Taking whole laps away may leave t just short of a key that it is exactly on.
  if (const double laps = laps_at(t); laps > 0) t = t - laps * lap() + 1e-12 * t;
  const auto next = first_after(*knots_, t);
  if (next == knots_->begin()) return next->value;
  const Knot& last = next[-1];
  return next == knots_->end() ? last.value : last.value + next->rise_at((t - last.t) / (next->t - last.t));
}

double Curve::integral(double t) const { return constant() ? wave_.from * t : area_until(t) - area_until(0); }

double Curve::area_until(double t) const {
  if (!knots_) {
    const double sine = maths::direction(t / wave_.period + wave_.phase).y;
    return wave_.from * t + (wave_.to - wave_.from) / 2 * (t - sine * wave_.period / (2 * std::numbers::pi));
  }
  const double laps = laps_at(t);
  t -= laps * lap();
  const auto next = first_after(*knots_, t);
  const Knot& last = next == knots_->begin() ? *next : next[-1];
  const double held = laps * knots_->back().area + last.area + last.value * (t - last.t);
  if (next == knots_->begin() || next == knots_->end()) return held;
  const double length = next->t - last.t;
  return held + length * next->rise_area((t - last.t) / length);
}

Digest Curve::digest() const {
  Digest key = key_of(wave_.from, wave_.to, wave_.period, wave_.phase, repeats_);
  if (!knots_) return key;
  for (const Knot& knot : *knots_)
    key =
        key_of(key, knot.t, knot.value, knot.time[0], knot.time[1], knot.rise[0], knot.rise[1], knot.rise[2]);
  return key;
}

double Curve::highest() const {
  return knots_ ? std::ranges::max(*knots_, {}, &Knot::value).value : std::max(wave_.from, wave_.to);
}

double Curve::time_of_highest() const {
  if (knots_) return std::ranges::max(*knots_, {}, &Knot::value).t;
  if (constant()) return 0;
  const double turns = (wave_.to > wave_.from ? 0.5 : 0) - wave_.phase;
  return (turns - std::floor(turns)) * wave_.period;
}

void Curve::add_key_times(double from, double to, std::vector<double>& times) const {
  if (!knots_) return;
  constexpr size_t kMostTimes = 4096;
  const size_t most = times.size() + kMostTimes;
  // Latest first, since those matter most if there are too many.
  for (auto laps = static_cast<int64_t>(laps_at(to));
       laps >= static_cast<int64_t>(laps_at(from)) && times.size() < most; --laps) {
    const double shift = static_cast<double>(laps) * lap();
    for (auto knot = first_after(*knots_, to - shift); knot != knots_->begin() && times.size() < most;) {
      if ((--knot)->t + shift <= from) break;
      times.push_back(knot->t + shift);
    }
  }
}

}  // namespace parallax
