#include "render/layer_probe.h"

namespace parallax {

LayerProbe::LayerProbe(const PreparedScene& scene, double time, PageCache& cache, const LayerFilter& only) {
  DrawListBuilder builder(scene.settings().size, cache);
  list_.picture.items = layer_draws(scene, time, {}, builder, only);
  list_.pages = builder.take_pages();
  cache.paint(list_.pages, 1);
  for (const Item& item : list_.picture.items) box_ = hull(box_, item.box);
}

View<const Pixel> LayerProbe::draw(Box box) {
  const View<Pixel> pixels = pixels_.view(box.size());
  compositor_.draw(list_.picture, box, pixels);
  return pixels;
}

}  // namespace parallax
