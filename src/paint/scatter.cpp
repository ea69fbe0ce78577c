#include <numeric>
#include <span>

#include "base/maths.h"
#include "paint/painters.h"
#include "paint/ridge.h"

namespace parallax {
namespace {

struct Copy {
  Vec2 spot;
  // Negative in x for a flipped copy.
  Vec2 scale;
  Color tint;
  // As wide as the others, so that the struct has no padding to hash.
  size_t kind = 0;
};

// Sorted by x, so that painting a window visits only the copies near it.
struct Layout {
  std::vector<Copy> copies;
  Rect spots;
  // The scales that copies can have, as a rectangle.
  Rect scales;
  Digest key;
};

double height_of(const Polyline& line, double x) {
  const double width = line.back().x;
  x -= std::floor(x / width) * width;
  const auto next = std::partition_point(line.begin() + 1, line.end() - 1, [x](Vec2 p) { return p.x <= x; });
  const Vec2 along = *next - next[-1];
  return next[-1].y + (along.x > 0 ? along.y * (x - next[-1].x) / along.x : 0);
}

Color tint_along(const std::vector<Color>& tints, double fraction) {
  const double place = fraction * static_cast<double>(tints.size() - 1);
  const auto index = static_cast<size_t>(place);
  Color tint = tints[index];
  for (int i = 0; i < 4 && index + 1 < tints.size(); ++i) {
    tint[i] += (tints[index + 1][i] - tint[i]) * (place - std::floor(place));
  }
  return tint;
}

Layout lay_out(const Scatter& scatter) {
  std::vector<double> weights;
  weights.reserve(scatter.items.size());
  for (const Scatter::Item& item : scatter.items) weights.push_back(item.weight);
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
  const Polyline skyline = scatter.ridge ? skyline_of(*scatter.ridge) : Polyline();
  Layout layout;
  for (int64_t i = 0; i < scatter.count; ++i) {
    auto chance = [&, stream = uint64_t{0}]() mutable { return maths::random(scatter.seed, i, stream++); };
    const auto within = [&](Vec2 range) { return range.x + (range.y - range.x) * chance(); };
    Copy copy;
    // One copy to each strip of the area: they neither clump nor leave holes, and they come out sorted.
    const double across = (static_cast<double>(i) + chance()) / static_cast<double>(scatter.count);
    const double down = chance();
    copy.spot = scatter.area.low + scatter.area.size() * Vec2{across, down};
    if (scatter.ridge) copy.spot.y = height_of(skyline, copy.spot.x) + scatter.sink * down;
    const double size = within(scatter.scale);
    copy.scale = {chance() < 0.5 && scatter.flip ? -size : size, size * within(scatter.stretch)};
    copy.tint = tint_along(scatter.tints, chance());
    copy.tint.a *= within(scatter.opacity);
    copy.kind = static_cast<size_t>(
        std::upper_bound(weights.begin(), weights.end() - 1, chance() * weights.back()) - weights.begin());
    layout.spots = i == 0 ? Rect{copy.spot, copy.spot} : layout.spots.including(copy.spot);
    layout.scales = layout.scales.including(copy.scale);
    layout.copies.push_back(copy);
  }
  layout.key = digest_of(bytes_of(layout.copies));
  return layout;
}

// What the copies of one kind show, and the point of it that goes on their spots.
struct Stamp {
  PicturePtr picture;
  Vec2 pivot;
};

class ScatterPicture final : public Picture {
 public:
  // The stamps are for the kinds from `first_kind` on. Copies that have no picture among them are left out.
  ScatterPicture(const std::shared_ptr<const Layout>& layout, size_t first_kind, std::vector<Stamp> stamps)
      : Picture(traits_of(*layout, first_kind, stamps)),
        layout_(layout),
        first_kind_(first_kind),
        stamps_(std::move(stamps)) {}

  void paint(const Canvas& canvas) const override {
    const Rect window = canvas.window();
    std::vector<const Copy*> seen;
    for (const Copy& copy : copies_near(window)) {
      if (shows(copy, window)) seen.push_back(&copy);
    }
    // Lower down is nearer.
    std::stable_sort(seen.begin(), seen.end(),
                     [](const Copy* a, const Copy* b) { return a->spot.y < b->spot.y; });
    for (const Copy* copy : seen) stamp_of(*copy).picture->paint(canvas_for(*copy, canvas));
  }

  void measure(const Canvas& canvas, Load& load) const override {
    const Rect window = canvas.window();
    const std::span<const Copy> near = copies_near(window);
    load.add_points(std::ssize(near) + std::ssize(stamps_));
    for (const Copy& copy : near) {
      if (shows(copy, window)) stamp_of(copy).picture->measure(canvas_for(copy, canvas), load);
    }
  }

 private:
  // The copies that may reach the window's columns.
  std::span<const Copy> copies_near(const Rect& window) const {
    const Rect reach = reach_of(*layout_, stamps_);
    const std::vector<Copy>& copies = layout_->copies;
    const auto first = std::partition_point(
        copies.begin(), copies.end(), [&](const Copy& c) { return c.spot.x + reach.high.x < window.low.x; });
    return {first, std::partition_point(first, copies.end(), [&](const Copy& c) {
              return c.spot.x + reach.low.x < window.high.x;
            })};
  }

  const Stamp& stamp_of(const Copy& copy) const { return stamps_[copy.kind - first_kind_]; }

  bool shows(const Copy& copy, const Rect& window) const {
    if (copy.kind < first_kind_ || copy.kind >= first_kind_ + stamps_.size()) return false;
    const Stamp& stamp = stamp_of(copy);
    return stamp.picture && transformed(extent_of(stamp), copy.scale, copy.spot).overlaps(window);
  }

  Canvas canvas_for(const Copy& copy, const Canvas& canvas) const {
    Canvas inner = canvas.for_inner(copy.spot - stamp_of(copy).pivot * copy.scale, copy.scale);
    if (!canvas.antialias) {
      inner.offset = {std::floor(inner.offset.x + 0.5), std::floor(inner.offset.y + 0.5)};
    }
    inner.tint = copy.tint;
    return inner;
  }

  // Around the pivot, with room for the filter's skirt.
  static Rect extent_of(const Stamp& stamp) {
    return transformed(stamp.picture->traits().bounds.grown({1, 1}), {1, 1}, stamp.pivot * -1);
  }

  // How far any copy reaches from its spot.
  static Rect reach_of(const Layout& layout, const std::vector<Stamp>& stamps) {
    Rect reach;
    for (const Stamp& stamp : stamps) {
      if (!stamp.picture) continue;
      for (const Vec2 scale : {layout.scales.low, layout.scales.high}) {
        const Rect extent = transformed(extent_of(stamp), scale, {});
        reach = reach.including(extent.low).including(extent.high);
      }
    }
    return reach;
  }

  static Traits traits_of(const Layout& layout, size_t first_kind, const std::vector<Stamp>& stamps) {
    const Rect reach = reach_of(layout, stamps);
    Traits traits{key_of(layout.key, first_kind),
                  {layout.spots.low + reach.low, layout.spots.high + reach.high}};
    for (const Stamp& stamp : stamps) {
      if (stamp.picture) traits.points += stamp.picture->traits().points;
      traits.key = key_of(traits.key, stamp.picture ? stamp.picture->traits().key : Digest(), stamp.pivot.x,
                          stamp.pivot.y);
    }
    return traits;
  }

  std::shared_ptr<const Layout> layout_;
  size_t first_kind_;
  std::vector<Stamp> stamps_;
};

// Items that are one plain picture share a part, and so overlap in the right order. Every other part of an
// item needs a part of the scatter to itself.
std::vector<Part> scattered_parts(const std::shared_ptr<const Layout>& layout,
                                  const std::vector<Appearance>& items, Vec2 pivot) {
  std::vector<Part> parts;
  std::vector<Stamp> plain(items.size());
  bool any_plain = false;
  for (size_t kind = 0; kind < items.size(); ++kind) {
    const Appearance& item = items[kind];
    for (Part part : item.parts) {
      const Stamp stamp{part.picture, item.box.low + item.box.size() * pivot};
      if (item.parts.size() == 1 && !part.colors && part.blur == 0) {
        plain[kind] = stamp;
        any_plain = true;
        continue;
      }
      part.picture = std::make_shared<ScatterPicture>(layout, kind, std::vector{stamp});
      parts.push_back(std::move(part));
    }
  }
  if (any_plain) parts.insert(parts.begin(), {std::make_shared<ScatterPicture>(layout, 0, std::move(plain))});
  return parts;
}

}  // namespace

Painter painter_for(const std::shared_ptr<const Scatter>& scatter, const PaintContext& context) {
  std::vector<Painter> painters;
  for (const Scatter::Item& item : scatter->items) {
    painters.push_back(make_painter(item.content, context));
    for (const Part& part : painters.back()({}).parts) {
      if (part.interval) {
        item.location.fail(
            R"(a scattered item's gradient cannot change colour; animate the layer's "gain" or "mix")");
      }
    }
  }
  return
      [scatter, painters, layout = std::make_shared<const Layout>(lay_out(*scatter))](const Moment& moment) {
        std::vector<Appearance> items;
        items.reserve(painters.size());
        for (const Painter& painter : painters) items.push_back(painter(moment));
        return Appearance{scatter->area, scattered_parts(layout, items, scatter->pivot)};
      };
}

}  // namespace parallax
