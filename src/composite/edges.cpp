#include "composite/edges.h"

#include "base/maths.h"

namespace parallax {

Span Edges::pixels_with(int least, Fixed start, Fixed step, Span line) const {
  // How far inside the picture's edges coverage rounds to `least`.
  const Fixed depth = maths::ceil_div(least * pixel - pixel / 2, kFull);
  const Fixed low = std::max(begin, rise + depth);
  const Fixed high = std::min(end - 1, fall - depth);
  const Span none{line.begin, line.begin};
  if (fall - rise - pixel < depth || low > high) return none;
  if (step == 0) return start >= low && start <= high ? line : none;
  const auto within = [&](int64_t i) {
    return static_cast<int>(std::clamp<int64_t>(i, line.begin, line.end));
  };
  return {within(maths::ceil_div(step > 0 ? low - start : start - high, std::abs(step))),
          within(maths::floor_div(step > 0 ? high - start : start - low, std::abs(step)) + 1)};
}

void cut_to_edges(const std::array<Edges, 2>& edges, const Sampling& sampling, Box box, View<Pixel> pixels) {
  const SampleAxis& u = sampling.u;
  const SampleAxis& v = sampling.v;
  for (int y = box.y.begin; y < box.y.end; ++y) {
    const auto columns_with = [&](int least, Span line) {
      return edges[1].pixels_with(least, v.at(0, y), v.per_x,
                                  edges[0].pixels_with(least, u.at(0, y), u.per_x, line));
    };
    const Span touched = columns_with(1, box.x);
    const Span full = columns_with(Edges::kFull, touched);
    const auto at = [&](int x) { return pixels.row(y - box.y.begin) + (x - box.x.begin); };
    std::fill(at(box.x.begin), at(touched.begin), Pixel{});
    std::fill(at(touched.end), at(box.x.end), Pixel{});
    for (const Span fringe : {Span{touched.begin, full.begin}, Span{full.end, touched.end}}) {
      for (int x = fringe.begin; x < fringe.end; ++x) {
        const Span across = edges[0].covered_part(u.at(x, y));
        const Span down = edges[1].covered_part(v.at(x, y));
        const auto scaled = [&](int level, int most) {
          const auto up_to = [level](int right, int bottom) {
            return (level * right * bottom + 0x8000) >> 16;
          };
          const int part = up_to(across.end, down.end) - up_to(across.begin, down.end) -
                           up_to(across.end, down.begin) + up_to(across.begin, down.begin);
          return static_cast<uint8_t>(std::clamp(part, 0, most));
        };
        const Pixel old = *at(x);
        const uint8_t alpha = scaled(old.a, 255);
        *at(x) = {scaled(old.r, alpha), scaled(old.g, alpha), scaled(old.b, alpha), alpha};
      }
    }
  }
}

}  // namespace parallax
