#include <set>
#include <span>

#include "import/pack/pack.h"

namespace parallax {
namespace {

using Layers = std::span<PackLayer>;

// Which of the numbers in their names tells the layers apart, if one does.
std::optional<size_t> serial_of(Layers layers) {
  for (size_t index = 0; !layers.empty(); ++index) {
    std::set<double> seen;
    for (const PackLayer& layer : layers) {
      if (index >= layer.hints.numbers.size()) return std::nullopt;
      seen.insert(layer.hints.numbers[index]);
    }
    if (seen.size() == layers.size()) return index;
  }
  return std::nullopt;
}

// How far above the ground a layer's weight lies. In a landscape, higher is farther.
double height_of(const PackLayer& layer) {
  constexpr double kAloft = 1e6;
  return layer.hints.airborne ? kAloft : (1 - layer.art.centre) * layer.art.size.y;
}

// 1 if `a` is clearly more, -1 if `b` is, or 0.
int compare(double a, double b, double margin) { return a > b + margin ? 1 : b > a + margin ? -1 : 0; }

// Above 0 if the signs favour this order: what is far stands higher, and is paler and plainer.
int votes_for(const PackLayer& far, const PackLayer& near) {
  const auto light = [](const Color& color) { return color.r + color.g + color.b; };
  // Strips that are cut to their own heights may have any depth of filler below their skylines.
  const bool padded = far.art.size.y != near.art.size.y && far.art.wall > 0 && near.art.wall > 0;
  const int by_place = 8 * compare(near.hints.nearness, far.hints.nearness, 0) +
                       (padded ? 1 : 3) * compare(height_of(far), height_of(near), far.art.size.y / 20);
  if (far.hints.airborne || near.hints.airborne) return by_place;
  return by_place + 2 * compare(light(far.art.color), light(near.art.color), 15) +
         compare(near.art.detail, far.art.detail, 0.5);
}

int agreement(Layers layers) {
  int votes = 0;
  for (size_t far = 0; far < layers.size(); ++far) {
    for (size_t near = far + 1; near < layers.size(); ++near) votes += votes_for(layers[far], layers[near]);
  }
  return votes;
}

// Packs count in both directions. The sky's own number, if it has one, shows which end is the back.
std::string order_by_number(Layers layers, size_t serial, const PackLayer* sky) {
  const auto number = [serial](const PackLayer& layer) { return layer.hints.numbers[serial]; };
  std::ranges::sort(layers, {}, number);
  bool rising = agreement(layers) >= 0;
  if (sky != nullptr && serial < sky->hints.numbers.size()) {
    if (number(*sky) < number(layers.front())) rising = true;
    if (number(*sky) > number(layers.back())) rising = false;
  }
  if (!rising) std::ranges::reverse(layers);
  return rising ? "their numbers, lowest at the back" : "their numbers, highest at the back";
}

}  // namespace

std::string order_layers(Layers layers, const PackLayer* sky) {
  if (const auto serial = serial_of(layers)) return order_by_number(layers, *serial, sky);
  std::ranges::stable_sort(
      layers, {}, [](const PackLayer& layer) { return std::pair(layer.hints.nearness, -height_of(layer)); });
  for (auto first = layers.begin(); first != layers.end();) {
    const auto last = std::find_if(first, layers.end(), [&](const PackLayer& layer) {
      return layer.hints.nearness != first->hints.nearness;
    });
    const Layers alike(first, last);
    if (const auto serial = serial_of(alike)) {
      order_by_number(alike, *serial, alike.size() * 2 > layers.size() ? sky : nullptr);
    }
    first = last;
  }
  const bool worded = layers.empty() || layers.front().hints.nearness != layers.back().hints.nearness;
  return worded ? "the words in their names" : "how high their art stands";
}

void lower_strips(Layers layers, double height) {
  std::vector<PackLayer*> standing;
  for (PackLayer& layer : layers) {
    if (!layer.hints.airborne && layer.art.bottom > 0.5) standing.push_back(&layer);
  }
  // Its mean height above the bottom of the frame.
  const auto skyline = [](const PackLayer& layer) {
    return layer.art.cover * layer.art.size.y - layer.lowered;
  };
  for (size_t i = 1; i < standing.size(); ++i) {
    const PackLayer& far = *standing[i - 1];
    PackLayer& near = *standing[i];
    if (near.is_as_tall_as(height) || share_above(far.art, skyline(near) + far.lowered) > 0.1) continue;
    // The far layer and those that are left share its height evenly.
    const auto left = static_cast<double>(standing.size() - i);
    const double depth = skyline(near) - skyline(far) * left / (left + 1);
    near.lowered = std::floor(std::clamp(depth, 0.0, near.art.wall * near.art.size.y));
  }
}

}  // namespace parallax
