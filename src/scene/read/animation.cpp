#include "scene/read/readers.h"

namespace parallax {
namespace {

Ease read_ease(const Node& node) {
  using Kind = Ease::Kind;
  if (node.is<Json::Array>()) {
    node.size(4, 4);
    constexpr Node::Range kHeight{-100, 100};
    return {Kind::kBezier,
            {node[0].number(kFraction), node[1].number(kHeight)},
            {node[2].number(kFraction), node[3].number(kHeight)}};
  }
  return node.choice<Ease>({{"linear", {}},
                            {"in", {Kind::kBezier, {0.42, 0}, {1, 1}}},
                            {"out", {Kind::kBezier, {0, 0}, {0.58, 1}}},
                            {"in-out", {Kind::kBezier, {0.42, 0}, {0.58, 1}}},
                            // It overshoots by a tenth.
                            {"back", {Kind::kBezier, {1.0 / 3, 1.56719}, {2.0 / 3, 1}}},
                            {"bounce", {Kind::kBounce}},
                            {"spring", {Kind::kSpring}},
                            {"hold", {Kind::kHold}},
                            {"smooth", {Kind::kSmooth}}});
}

template <typename T>
using ValueReader = std::function<T(const Node&)>;

template <typename T>
Animated<T> read_keys(const Node& node, const ValueReader<T>& read_value) {
  std::array<std::vector<Curve::Key>, Animated<T>::kComponents> keys;
  bool repeats = false;
  node.each(1, limits::kKeys, [&](const Node& item) {
    if (repeats) item.location().fail("this key follows one that has \"repeat\"; move that to the last key");
    std::optional<double> t;
    T value{};
    Ease ease;
    Fields::read(item, [&](Fields& fields) {
      fields.required("t", [&](const Node& time) {
        constexpr double kShortestGap = 1e-9;
        const double seconds = time.number(kMoment);
        if (!keys[0].empty() && seconds < keys[0].back().t + kShortestGap) {
          time.location().fail(
              "keys must be in order of time, and {} is not after {}; for a jump use \"ease\": \"hold\"",
              seconds, keys[0].back().t);
        }
        t = seconds;
      });
      fields.required("value", [&](const Node& n) { value = read_value(n); });
      fields.optional("ease", [&](const Node& n) { ease = read_ease(n); });
      fields.boolean("repeat", repeats);
    });
    for (int i = 0; t && i < Animated<T>::kComponents; ++i) {
      keys[i].push_back({*t, Animated<T>::component(value, i), ease});
    }
  });
  Animated<T> animated;
  for (int i = 0; !keys[0].empty() && i < Animated<T>::kComponents; ++i) {
    animated.curves[i] = Curve(keys[i], repeats);
  }
  return animated;
}

template <typename T>
Animated<T> read_wave(const Node& node, const ValueReader<T>& read_value) {
  T from{};
  T to{};
  Curve::Wave wave;
  Fields::read(node, [&](Fields& fields) {
    fields.required("wave", [&](const Node& ends) {
      ends.size(2, 2);
      from = read_value(ends[0]);
      to = read_value(ends[1]);
    });
    fields.required("period", [&](const Node& n) { wave.period = n.number(kSeconds.at_least(1e-6)); });
    fields.number("phase", wave.phase, {-1e6, 1e6});
  });
  Animated<T> animated;
  for (int i = 0; i < Animated<T>::kComponents; ++i) {
    wave.from = Animated<T>::component(from, i);
    wave.to = Animated<T>::component(to, i);
    animated.curves[i] = Curve(wave);
  }
  return animated;
}

template <typename T>
Animated<T> read_animated(const Node& node, const ValueReader<T>& read_value) {
  if (node.is<Json::Object>()) return read_wave(node, read_value);
  if (node.is<Json::Array>() && node.size(0, limits::kKeys) > 0 && node[0].is<Json::Object>()) {
    return read_keys(node, read_value);
  }
  return read_value(node);
}

}  // namespace

Animated<double> read_animated_number(const Node& node, Node::Range range) {
  return read_animated<double>(node, [range](const Node& n) { return n.number(range); });
}

Animated<Vec2> read_animated_pair(const Node& node, Node::Range range) {
  return read_animated<Vec2>(node, [range](const Node& n) { return n.pair(range); });
}

Animated<Vec2> read_animated_pair_or_number(const Node& node, Node::Range range) {
  return read_animated<Vec2>(node, [range](const Node& n) { return n.pair_or_number(range); });
}

Animated<Color> read_animated_color(const Node& node) { return read_animated<Color>(node, &Node::color); }

Animated<Gain> read_animated_gain(const Node& node) {
  return read_animated<Gain>(node, [](const Node& n) {
    const bool single = n.is<double>();
    if (!single) n.size(3, 3);
    Gain gain;
    for (int i = 0; i < 3; ++i) gain[i] = (single ? n : n[i]).number({0, limits::kGain});
    return gain;
  });
}

}  // namespace parallax
