#include "render/layer_probe.h"

namespace parallax {

LayerProbe::LayerProbe(const PreparedScene& scene, double time, PageCache& cache, const LayerFilter& only) {
  DrawListBuilder builder(scene.settings().size, cache);
  plan_.picture.items = layer_draws(scene, time, {}, builder, only);
  plan_.pages = builder.take_pages();
  cache.paint(plan_.pages, 1);
  for (const Item& item : plan_.picture.items) box_ = hull(box_, item.box);
}

View<const Pixel> LayerProbe::draw(Box box) {
  const View<Pixel> pixels = pixels_.view(box.size());
  compositor_.draw(plan_.picture, box, pixels);
  return pixels;
}

std::vector<Box> LayerProbe::slices_of(Box box) {
  constexpr int kRows = 16;
  std::vector<Box> slices;
  for (int top = box.y.begin; top < box.y.end && !box.empty(); top += kRows) {
    slices.push_back({box.x, {top, std::min(top + kRows, box.y.end)}});
  }
  return slices;
}

}  // namespace parallax
