#pragma once

#include <array>
#include <memory>
#include <vector>

#include "base/color.h"
#include "base/geometry.h"

namespace parallax {

struct Digest;

// The shape of the segment that arrives at a key.
struct Ease {
  enum class Kind { kLinear, kBezier, kHold, kSmooth, kBounce, kSpring };
  Kind kind = Kind::kLinear;
  // A Bézier's control points, as in CSS.
  Vec2 first;
  Vec2 second;
};

// One number over time: a constant, keys or a wave.
class Curve {
 public:
  struct Key {
    double t = 0;
    double value = 0;
    Ease ease;
  };
  struct Wave {
    double from = 0;
    double to = 0;
    double period = 1;
    double phase = 0;
  };

  explicit Curve(double constant = 0) : wave_{constant, constant} {}
  explicit Curve(Wave wave) : wave_(wave) {}
  // At least one key, in increasing time. If they repeat, the first follows the last for ever.
  explicit Curve(const std::vector<Key>& keys, bool repeats = false);

  double at(double t) const;
  // The integral from time 0 to t.
  double integral(double t) const;
  bool constant() const { return !knots_ && wave_.from == wave_.to; }
  // Of its keys or its wave. An ease that overshoots may pass it.
  double highest() const;
  double time_of_highest() const;
  // Appends the times of the keys between `from` and `to`: where the curve may bend or jump.
  void add_key_times(double from, double to, std::vector<double>& times) const;
  // Different for curves that differ.
  Digest digest() const;

 private:
  struct Knot;
  using Knots = std::vector<Knot>;
  double area_until(double t) const;
  // The laps of repeating keys that are over at t, and the time that a lap takes.
  double laps_at(double t) const;
  double lap() const;

  // A constant is a wave of no height.
  Wave wave_;
  std::shared_ptr<const Knots> knots_;
  bool repeats_ = false;
};

// A number, pair or colour over time: one curve for each component.
template <typename T>
struct Animated {
  static constexpr int kComponents = sizeof(T) / 8;  // T is made of doubles.
  static double& component(T& value, int index) {
    if constexpr (kComponents == 1) {
      return value;
    } else {
      return value[index];
    }
  }

  Animated(T value = {}) {
    for (int i = 0; i < kComponents; ++i) curves[i] = Curve(component(value, i));
  }

  T at(double t) const { return evaluate(&Curve::at, t); }
  T integral(double t) const { return evaluate(&Curve::integral, t); }
  bool constant() const {
    return std::all_of(curves.begin(), curves.end(), [](const Curve& curve) { return curve.constant(); });
  }
  bool always(const T& value) const { return constant() && at(0) == value; }

  std::array<Curve, kComponents> curves;

 private:
  T evaluate(double (Curve::*function)(double) const, double t) const {
    T value{};
    for (int i = 0; i < kComponents; ++i) component(value, i) = (curves[i].*function)(t);
    return value;
  }
};

}  // namespace parallax
