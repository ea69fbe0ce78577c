#include "paint/picture.h"

namespace parallax {
namespace {

class Moved final : public Picture {
 public:
  Moved(const Traits& traits, PicturePtr inner, Vec2 origin, Vec2 scale, double opacity = 1)
      : Picture(traits), inner_(std::move(inner)), origin_(origin), scale_(scale), opacity_(opacity) {}

  void paint(const Canvas& canvas) const override {
    Canvas inner = canvas.for_inner(origin_, scale_);
    inner.tint.a *= opacity_;
    inner_->paint(inner);
  }
  void measure(const Canvas& canvas, Load& load) const override {
    inner_->measure(canvas.for_inner(origin_, scale_), load);
  }

 private:
  PicturePtr inner_;
  Vec2 origin_;
  Vec2 scale_;
  double opacity_;
};

Vec2 mirror_of(Axes axes) { return {axes[0] ? -1.0 : 1.0, axes[1] ? -1.0 : 1.0}; }

}  // namespace

Rect transformed(const Rect& rect, Vec2 scale, Vec2 offset) {
  const Vec2 corner = rect.low * scale + offset;
  return Rect{corner, corner}.including(rect.high * scale + offset);
}

Canvas Canvas::for_inner(Vec2 origin, Vec2 inner_scale) const {
  Canvas inner = *this;
  inner.scale = scale * inner_scale;
  inner.offset = origin * scale + offset;
  return inner;
}

Rect Canvas::window() const {
  return transformed({{}, texels.size.vec()}, Vec2{1, 1} / scale, offset / scale * -1);
}

Box Canvas::texels_under(const Rect& rect) const {
  constexpr double kRoundingError = 1e-6;
  const Rect location = transformed(rect, scale, offset);
  const auto span = [&](int axis) {
    const double size = texels.size.vec()[axis];
    return Span{static_cast<int>(std::clamp(std::floor(location.low[axis] + kRoundingError), 0.0, size)),
                static_cast<int>(std::clamp(std::ceil(location.high[axis] - kRoundingError), 0.0, size))};
  };
  return {span(0), span(1)};
}

Rect flipped(const Rect& rect, Axes axes, const Rect& box) {
  const Vec2 scale = mirror_of(axes);
  return transformed(rect, scale, box.centre() - box.centre() * scale);
}

PicturePtr flipped(const PicturePtr& picture, Axes axes, const Rect& box) {
  if (axes == Axes{}) return picture;
  const Vec2 scale = mirror_of(axes);
  const Vec2 origin = box.centre() - box.centre() * scale;
  Picture::Traits traits = picture->traits();
  traits.key = key_of("flipped", traits.key, origin.x, origin.y, scale.x, scale.y);
  traits.bounds = flipped(traits.bounds, axes, box);
  return std::make_shared<Moved>(traits, picture, origin, scale);
}

PicturePtr moved(const PicturePtr& picture, Vec2 origin, Vec2 scale, double opacity) {
  const Picture::Traits& inner = picture->traits();
  const Picture::Traits traits{
      .key = key_of("moved", inner.key, origin.x, origin.y, scale.x, scale.y, opacity),
      .bounds = transformed(inner.bounds, scale, origin),
      .dithered = inner.dithered};
  return std::make_shared<Moved>(traits, picture, origin, scale, opacity);
}

}  // namespace parallax
