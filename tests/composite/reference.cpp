#include "composite/reference.h"

#include "base/overloaded.h"
#include "pixel/dither.h"

namespace parallax::test {
namespace {

using Levels = std::array<int, 4>;

template <typename Channel>
Levels each_channel(const Channel& channel) {
  return {channel(0), channel(1), channel(2), channel(3)};
}

int times_share(int value, int share) { return (value * share + (1 << 14)) >> 15; }

template <typename Texel>
Levels filtered_steadily(const CubicWeights& table, Fixed position, const Texel& texel) {
  const auto phase = static_cast<int>(position % kTexel * CubicWeights::kPhases / kTexel);
  Levels sum{};
  for (int tap = 0; tap < table.taps; ++tap) {
    const Levels levels = texel(texel_of(position) + tap);
    sum = each_channel([&](int i) { return sum[i] + levels[i] * table.weight(phase, tap); });
  }
  sum = each_channel([&](int i) { return std::max(sum[i] + 64, 0) / 128; });
  const int excess = std::max(sum[3] - 255, 0);
  const int share = excess * (128 - (7 * excess + 8) / 16);
  sum = each_channel([&](int i) { return std::min(sum[i] - times_share(sum[i], share), 255); });
  return each_channel([&](int i) { return std::min(sum[i], sum[3]); });
}

template <typename Texel>
Levels filtered(const Footprint& footprint, Fixed position, const Texel& texel) {
  if (footprint.cubic != nullptr) return filtered_steadily(*footprint.cubic, position, texel);
  const auto beyond = [&](int texels) {
    const int64_t excess = std::max<int64_t>((position % kTexel >> 8) + footprint.width - (texels << 24), 0);
    return static_cast<int>(
        std::min<int64_t>((excess >> footprint.shift) * footprint.reciprocal >> 16, 0x7fff));
  };
  const Levels a = texel(texel_of(position));
  const Levels b = texel(texel_of(position) + 1);
  if (footprint.taps() == 2) {
    return each_channel([&](int i) { return a[i] + times_share(b[i] - a[i], beyond(1)); });
  }
  const Levels c = texel(texel_of(position) + 2);
  const Levels sum = each_channel([&](int i) {
    return a[i] +
           ((times_share((b[i] - a[i]) * 64, beyond(1)) + times_share((c[i] - b[i]) * 64, beyond(2)) + 32) >>
            6);
  });
  return each_channel([&](int i) { return std::min(sum[i], sum[3]); });
}

Levels levels_of(Pixel p) { return {p.r, p.g, p.b, p.a}; }

Levels sampled(const Draw& draw, int x, int y) {
  const Fixed u = draw.sampling.u.at(x, y);
  const Fixed v = draw.sampling.v.at(x, y);
  const Span across = draw.edges ? (*draw.edges)[0].covered_part(u) : Span{0, 256};
  const Span down = draw.edges ? (*draw.edges)[1].covered_part(v) : Span{0, 256};
  if (across.empty() || down.empty()) return {};
  const Levels levels = filtered(draw.sampling.u.footprint, u, [&](int column) {
    return filtered(draw.sampling.v.footprint, v,
                    [&](int row) { return levels_of(draw.page->value().row(row)[column]); });
  });
  const Levels part = each_channel([&](int i) {
    const auto up_to = [&](int right, int bottom) { return (levels[i] * right * bottom + 32768) / 65536; };
    return std::max(up_to(across.end, down.end) - up_to(across.begin, down.end) -
                        up_to(across.end, down.begin) + up_to(across.begin, down.begin),
                    0);
  });
  return each_channel([&](int i) { return std::min({part[i], part[3], 255}); });
}

Levels copied(const Copy& copy, int x, int y) {
  Rgba p{};
  copy.frame->read_row(y + copy.dy, {x + copy.dx, x + copy.dx + 1}, &p);
  return each_channel([&](int i) { return (Levels{p.r, p.g, p.b, 255}[i] * p.a + 127) / 255; });
}

int held(int at, Span span) { return std::clamp(at, span.begin, span.end - 1); }

// The effect is run for this one pixel alone.
Levels after_effect(const Offscreen& offscreen, int x, int y) {
  const Box pixel = Box::of({1, 1}).moved(x, y);
  const Box reach = grown(pixel, offscreen.effect->reach());
  Image source(reach.size());
  for (int j = 0; j < source.height(); ++j) {
    for (int i = 0; i < source.width(); ++i) {
      source.row(j)[i] = reference_pixel(offscreen.source, held(reach.x.begin + i, offscreen.clamp.x),
                                         held(reach.y.begin + j, offscreen.clamp.y));
    }
  }
  Image result({1, 1});
  offscreen.effect->apply(source.view(), pixel, result.view());
  return levels_of(*result.row(0));
}

Levels averaged(const Average& average, int x, int y) {
  Levels sum{};
  const auto cell = std::ranges::find_if(average.cells, [&](const Average::Cell& each) {
    return !intersect(each.box, Box::of({1, 1}).moved(x, y)).empty();
  });
  for (const Average::Term& term : cell->terms) {
    const Box limit = average.clamp.value_or(average.reach(cell->box));
    const Levels one = levels_of(reference_pixel(average.sources[term.source], held(x + term.dx, limit.x),
                                                 held(y + term.dy, limit.y)));
    sum = each_channel([&](int i) { return sum[i] + one[i] * term.weight; });
  }
  return each_channel([&](int i) { return (sum[i] + 128) / 256; });
}

Levels picture_of(const Item& item, int x, int y) {
  return std::visit(Overloaded{[&](const Draw& draw) { return sampled(draw, x, y); },
                               [&](const Group& group) { return levels_of(reference_pixel(group, x, y)); },
                               [&](const Average& average) { return averaged(average, x, y); },
                               [&](const Copy& copy) { return copied(copy, x, y); },
                               [&](const Offscreen& offscreen) { return after_effect(offscreen, x, y); }},
                    item.what);
}

Levels recolored(const Levels& s, const ColorMap& map, int bias) {
  const auto mapped = [&](int i, int value) {
    return std::clamp((map.gain[i] * value + map.offset[i] * s[3] + bias) >> 12, 0, 255);
  };
  const int alpha = mapped(3, s[0]);
  return each_channel([&](int i) { return i == 3 ? alpha : std::min(mapped(i, s[i]), alpha); });
}

Levels blended(const Levels& s, const Levels& d, Blend mode, int bias) {
  return each_channel([&](int i) {
    switch (mode) {
      case Blend::kNormal:
        return s[i] + (d[i] * (255 - s[3]) + bias) / 255;
      case Blend::kAdd:
        return std::min(s[i] + d[i], 255);
      case Blend::kMultiply:
        return (s[i] * d[i] + s[i] * (255 - d[3]) + d[i] * (255 - s[3]) + bias) / 255;
      case Blend::kScreen:
        return s[i] + (d[i] * (255 - s[i]) + bias) / 255;
      case Blend::kErase:
        break;
    }
    return (d[i] * (255 - s[3]) + bias) / 255;
  });
}

}  // namespace

Pixel reference_pixel(const Group& group, int x, int y) {
  Levels d = levels_of(group.background);
  for (const Item& item : group.items) {
    if (intersect(item.box, Box::of({1, 1}).moved(x, y)).empty()) continue;
    const DrawStyle& style = item.style;
    Levels s = picture_of(item, x, y);
    if (style.colors) s = recolored(s, *style.colors, style.dither ? recolor_rank(x, y) * 64 + 32 : 2048);
    s = each_channel([&](int i) { return times_share(s[i], style.opacity); });
    d = blended(s, d, style.blend, style.dither ? blend_rank(x, y) * 4 + 1 : 127);
  }
  return {static_cast<uint8_t>(d[0]), static_cast<uint8_t>(d[1]), static_cast<uint8_t>(d[2]),
          static_cast<uint8_t>(d[3])};
}

}  // namespace parallax::test
