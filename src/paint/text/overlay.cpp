#include "paint/text/overlay.h"

namespace parallax {
namespace {

class Pictures final : public Picture {
 public:
  explicit Pictures(const std::vector<PicturePtr>& pictures)
      : Picture(traits_of(pictures)), pictures_(pictures) {}

  void paint(const Canvas& canvas) const override {
    for (const PicturePtr& picture : pictures_) picture->paint(canvas);
  }

 private:
  static Traits traits_of(const std::vector<PicturePtr>& pictures) {
    Traits all;
    for (const PicturePtr& picture : pictures) {
      all.key = key_of(all.key, picture->traits().key);
      all.bounds = all.bounds.including(picture->traits().bounds);
      all.dithered = all.dithered || picture->traits().dithered;
    }
    return all;
  }

  std::vector<PicturePtr> pictures_;
};

}  // namespace

void Overlay::add(const std::vector<Part>& parts, Vec2 origin, double scale, double opacity) {
  if (opacity == 0 || scale == 0) return;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (i == layers_.size()) layers_.push_back({parts[i], {}});
    layers_[i].second.push_back(moved(parts[i].picture, origin, {scale, scale}, opacity));
  }
}

std::vector<Part> Overlay::parts() const {
  std::vector<Part> parts;
  for (const auto& [first, pictures] : layers_) {
    parts.emplace_back(first).picture = std::make_shared<Pictures>(pictures);
  }
  return parts;
}

}  // namespace parallax
