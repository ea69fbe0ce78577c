#include "layout/style.h"

#include "base/limits.h"

namespace parallax {

DrawStyle style_at(const Viewport& viewport, const PreparedLayer& layer, double time) {
  const Layer& spec = *layer.spec;
  const double own = spec.own_time(time);
  const double opacity = std::clamp(spec.opacity.at(own), 0.0, 1.0) * spec.presence(time);
  DrawStyle style{.opacity = static_cast<int>(std::lround(opacity * kFullOpacity)), .blend = spec.blend};
  Gain gain = spec.gain.at(own);
  std::array<double, 3> offset{};
  const auto mix_in = [&](const Mix& mix, double strength, double at) {
    const Premultiplied color = mix.color.at(at).premultiplied(std::min(mix.amount.at(at) * strength, 1.0));
    for (int i = 0; i < 3; ++i) {
      gain[i] *= 1 - color[3] / 255;
      offset[i] = offset[i] * (1 - color[3] / 255) + color[i] / 255;
    }
  };
  mix_in(spec.mix, 1, own);
  if (layer.painter && !spec.screen_space && spec.in_atmosphere) {
    mix_in(viewport.spec().atmosphere, std::clamp(1 - spec.factor.x, 0.0, 1.0), time);
  }
  ColorMap map;
  for (int i = 0; i < 3; ++i) {
    map.gain[i] = ColorMap::fixed(std::clamp(gain[i], 0.0, limits::kGain));
    map.offset[i] = ColorMap::fixed(offset[i]);
  }
  if (map != ColorMap()) style.colors = map;
  return style;
}

bool is_isolated(const Layer& group) {
  return !group.opacity.always(1) || group.blend != Blend::kNormal || !group.gain.always({}) ||
         !group.mix.amount.always(0) || group.fade_in > 0 || group.fade_out > 0 || !group.effects.empty();
}

Pixel to_pixel(const Color& color) {
  const Premultiplied exact = color.premultiplied();
  const auto level = [&](int channel) { return static_cast<uint8_t>(std::lround(exact[channel])); };
  return {level(0), level(1), level(2), level(3)};
}

double difference(const std::optional<ColorMap>& a, const std::optional<ColorMap>& b) {
  const ColorMap first = a.value_or(ColorMap());
  const ColorMap second = b.value_or(ColorMap());
  int most = 0;
  for (int i = 0; i < 4; ++i) {
    const int dark = first.offset[i] - second.offset[i];
    most = std::max({most, std::abs(dark), std::abs(dark + first.gain[i] - second.gain[i])});
  }
  return most * 255.0 / ColorMap::kOne;
}

}  // namespace parallax
