#include "render/effects.h"

namespace parallax {

std::vector<Item> with_effects(std::vector<Item> items, const std::vector<EffectSpec>& effects, double time,
                               const Viewport& viewport, Box window, DrawListBuilder& builder) {
  for (const EffectSpec& spec : effects) {
    auto effect = make_effect(spec.kind, spec.values_at(time, viewport.scale()));
    if (!effect || items.empty()) continue;
    Item result = builder.with_effect(group_item(std::exchange(items, {}), {}), std::move(effect), window,
                                      spec.location);
    if (!result.box.empty()) items.push_back(std::move(result));
  }
  return items;
}

}  // namespace parallax
