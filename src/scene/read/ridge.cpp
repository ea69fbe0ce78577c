#include "scene/read/readers.h"

namespace parallax {

Content read_ridge(const Node& node, ReadContext& context) {
  using Style = Ridge::Style;
  Ridge ridge{.width = context.layer.period[0].value_or(context.frame.width),
              .base = static_cast<double>(context.frame.height)};
  Fields::read(node, [&](Fields& fields) {
    fields.optional("style", [&](const Node& n) {
      ridge.style = n.choice<Style>(
          {{"jagged", Style::kJagged}, {"smooth", Style::kSmooth}, {"blocks", Style::kBlocks}});
    });
    const bool listed = fields.optional("heights", [&](const Node& n) {
      n.each(1, limits::kRidgeHeights, [&](const Node& height) {
        ridge.heights.push_back(height.number({-1e6, 1e6}));
      });
    });
    if (!listed) {
      Ridge::Noise& noise = ridge.noise;
      noise.octaves = ridge.style == Style::kJagged ? 7 : ridge.style == Style::kSmooth ? 2 : 1;
      fields.seed(noise.seed);
      fields.number("height", noise.height, {0, 1e6});
      fields.optional("peaks", [&](const Node& n) { noise.peaks = n.integer(1, 256); });
      fields.number("roughness", noise.roughness, kFraction);
      fields.optional("detail", [&](const Node& n) { noise.octaves = n.integer(1, 10); });
    }
    fields.number("base", ridge.base, kContent);
    fields.required("fill", [&](const Node& n) { ridge.fill = read_fill(n); });
  });
  node.state().points.add(ridge.count(), node.location());
  context.layer.repeat[0] = true;
  return ridge;
}

}  // namespace parallax
