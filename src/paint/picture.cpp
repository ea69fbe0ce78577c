#include "paint/picture.h"

namespace parallax {
namespace {

class Flipped final : public Picture {
 public:
  Flipped(const Traits& traits, PicturePtr inner, Vec2 origin, Vec2 scale)
      : Picture(traits), inner_(std::move(inner)), origin_(origin), scale_(scale) {}

  void paint(const Canvas& canvas) const override { inner_->paint(canvas.for_inner(origin_, scale_)); }

 private:
  PicturePtr inner_;
  Vec2 origin_;
  Vec2 scale_;
};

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

PicturePtr flipped(const PicturePtr& picture, Axes axes, const Rect& box) {
  if (axes == Axes{}) return picture;
  const Vec2 scale{axes[0] ? -1.0 : 1.0, axes[1] ? -1.0 : 1.0};
  const Vec2 origin = box.centre() - box.centre() * scale;
  Picture::Traits traits = picture->traits();
  traits.key = key_of("flipped", traits.key, origin.x, origin.y, scale.x, scale.y);
  traits.bounds = transformed(traits.bounds, scale, origin);
  return std::make_shared<Flipped>(traits, picture, origin, scale);
}

}  // namespace parallax
