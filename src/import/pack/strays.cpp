// Pictures that come with a pack but are none of its layers.
#include "import/pack/pack.h"

namespace parallax {
namespace {

// Whether the picture has the pack's cut-out layers painted into it.
bool is_flattened(const PackLayer& picture, const std::vector<PackLayer>& all) {
  double most = 0;
  int cutouts = 0;
  int partly_shown = 0;
  for (const PackLayer& layer : all) {
    if (layer.art.opaque() || &layer == &picture) continue;
    const Vec2 ratio = picture.art.size / layer.art.size;
    double share = 0;
    for (const double scale : {1.0, ratio.x, ratio.y}) {
      share = std::max(share, share_shown(layer.art, scale, picture.art));
    }
    most = std::max(most, share);
    ++cutouts;
    if (share > 0.1) ++partly_shown;
  }
  if (picture.hints.preview) {
    return most > 0.5 ||
           (picture.art.opaque() && !picture.hints.sky && !picture.hints.airborne && cutouts > 0);
  }
  // A numbered sky may have the layer in front of it painted in.
  const bool several = partly_shown >= std::min(cutouts, 2) || picture.hints.numbers.empty();
  return picture.art.opaque() && !picture.hints.sky && most > 0.7 && several;
}

// Layers are mostly drawn to a common width or height, and other pictures are not.
int64_t count_same_size(const PackLayer& picture, const std::vector<PackLayer>& all) {
  return std::ranges::count_if(all, [&](const PackLayer& other) {
    const bool same = other.art.size.x == picture.art.size.x || other.art.size.y == picture.art.size.y;
    return &other != &picture && same && !other.hints.sprite_sheet && !other.art.has_cells;
  });
}

bool is_sprite_sheet(const PackLayer& picture, const std::vector<PackLayer>& all) {
  if (picture.hints.sprite_sheet) return true;
  const bool has_backdrop =
      std::ranges::any_of(all, [](const PackLayer& other) { return !other.art.has_cells; });
  return picture.art.has_cells && !picture.hints.scenery && has_backdrop &&
         count_same_size(picture, all) == 0;
}

// The same layer at a size that suits the pack better. A cloud may well come in two sizes, but a layer that
// runs from edge to edge does not.
const PackLayer* better_copy_of(const PackLayer& picture, const std::vector<PackLayer>& all) {
  const auto merit = [&](const PackLayer& layer) {
    return std::pair(count_same_size(layer, all), layer.art.size.x);
  };
  const PackLayer* best = &picture;
  for (const PackLayer& other : all) {
    const bool spans = other.art.sides > 0 || count_same_size(other, all) > 0;
    if (other.art.size != picture.art.size && spans && !other.hints.preview && merit(other) > merit(*best) &&
        same_picture(picture.art, other.art)) {
      best = &other;
    }
  }
  return best != &picture ? best : nullptr;
}

std::string why_stray(const PackLayer& picture, const std::vector<PackLayer>& all) {
  if (picture.art.cover == 0) return "it is wholly clear";
  if (is_flattened(picture, all)) return "a flattened preview";
  if (const PackLayer* copy = better_copy_of(picture, all)) {
    return fmt::format("a copy of {} at another size", copy->file.filename().string());
  }
  if (is_sprite_sheet(picture, all)) return R"(a sprite sheet; to show it, add a "sprite" layer)";
  return "";
}

}  // namespace

std::vector<std::string> find_strays(const std::vector<PackLayer>& pictures) {
  std::vector<std::string> reasons;
  reasons.reserve(pictures.size());
  for (const PackLayer& picture : pictures) reasons.push_back(why_stray(picture, pictures));
  return reasons;
}

}  // namespace parallax
