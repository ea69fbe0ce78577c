#include <span>

#include "base/text.h"
#include "import/draft.h"
#include "import/pack/pack.h"

namespace parallax {
namespace {

// The height of the picture that the artist had in mind, in the art's pixels.
double art_height(const Pack& pack) {
  double stacked = 0;
  for (const PackLayer& row : pack.rows) stacked += row.art.size.y;
  if (stacked > 0) return stacked;
  double canvas = 0;
  Vec2 largest;
  Vec2 smallest{limits::kCoordinate, limits::kCoordinate};
  for (const PackLayer& layer : pack.layers) {
    if (layer.is_canvas()) canvas = std::max(canvas, layer.art.size.y);
    for (const int axis : {0, 1}) {
      largest[axis] = std::max(largest[axis], layer.art.size[axis]);
      smallest[axis] = std::min(smallest[axis], layer.art.size[axis]);
    }
  }
  if (canvas >= largest.y * 0.7 && canvas > 0) return canvas;
  if (pack.sky) {
    const bool spanning =
        std::ranges::any_of(pack.layers, [](const PackLayer& layer) { return layer.art.sides > 0; });
    const double sky = std::max(pack.sky->art.size.y, largest.y);
    return spanning ? std::clamp(largest.x * 0.75, largest.y, sky) : sky;
  }
  if (smallest.y == largest.y) return largest.y;
  // Strips cut to their own heights, with no sky to tell the whole.
  return std::max(largest.y * 1.25, std::min(largest.x * 9 / 16, largest.y * 2.5));
}

Color mixed(const Color& from, const Color& to, double amount) {
  Color color;
  for (int channel = 0; channel < 3; ++channel) {
    color[channel] = from[channel] + (to[channel] - from[channel]) * amount;
  }
  return color;
}

// Far things take the colour of the sky, so the farthest layer suggests one.
Value painted_sky(const PackLayer& farthest, Size frame) {
  constexpr Color kZenith{52, 100, 196};
  constexpr Color kHorizon{255, 214, 196};
  const Color far = farthest.art.color;
  const Value stops = {hex_color(mixed(far, kZenith, 0.75)), hex_color(mixed(far, kHorizon, 0.7))};
  return {{"name", "backdrop"}, {"gradient", {{"stops", stops}, {"to", frame.height * 2 / 3}}}};
}

class Composer {
 public:
  Composer(const Pack& pack, Size frame, Draft& draft)
      : frame_(frame.vec()), height_(art_height(pack)), scale_(frame_.y / height_), draft_(draft) {
    const std::vector<PackLayer>& layers = pack.rows.empty() ? pack.layers : pack.rows;
    const auto crisp =
        std::ranges::count_if(layers, [](const PackLayer& layer) { return layer.art.pixel_art; });
    constexpr double kTallestPixelArt = 600;
    pixel_art_ = scale_ > 1 && height_ <= kTallestPixelArt &&
                 (layers.empty() ? pack.sky->art.pixel_art : crisp * 2 > std::ssize(layers));
  }

  enum class Role { kSky, kRow, kLayer };

  // `front` is the layers that will be drawn over it.
  Value compose(const PackLayer& layer, double factor, Role role, std::span<const PackLayer> front) {
    Value out = {{"name", literal(layer.name)}, {"image", draft_.path(layer.file)}};
    notes_ = {fmt::format("factor {:g}", factor)};
    if (const auto& crop = layer.art.crop) {
      out["crop"] = box_value(*crop);
      notes_.emplace_back("faint rim trimmed");
    }
    out["factor"] = number(factor);
    if (role == Role::kSky) {
      place_sky(layer, out);
    } else if (role == Role::kRow) {
      place_row(layer, out);
    } else if (layer.is_as_tall_as(height_)) {
      out["fit"] = "height";
      if (layer.art.stature * frame_.y <= wall_of(front)) {
        out["visible"] = false;
        draft_.report.omissions.push_back(
            layer.file.string() + R"(: nearer layers would always hide it, so it has "visible": false)");
      }
    } else {
      place_short(layer, wall_of(front), out);
    }
    out["repeat"] = "x";
    if (!layer.art.tiles && !out.contains("period")) {
      out["mirror"] = true;
      notes_.emplace_back("mirrored, as its edges do not meet");
    }
    if (pixel_art_ && (layer.art.pixel_art || role != Role::kSky)) {
      out["filter"] = "pixel";
      notes_.emplace_back("pixel art");
    }
    draft_.report.decisions.push_back(
        fmt::format("  {}: {}", layer.file.filename().string(), join(notes_, ", ")));
    return out;
  }

 private:
  // How far up the frame these layers hide everything.
  double wall_of(std::span<const PackLayer> layers) const {
    double wall = 0;
    for (const PackLayer& layer : layers) {
      if (layer.is_as_tall_as(height_)) {
        wall = std::max(wall, layer.art.wall * frame_.y);
      } else if (!layer.hints.airborne) {
        wall = std::max(wall, (layer.art.wall * layer.art.size.y - layer.lowered) * scale_);
      }
    }
    return wall;
  }

  void place_sky(const PackLayer& layer, Value& out) {
    notes_.emplace_back("the sky");
    // A photograph is better cut than shown twice.
    const bool narrow = layer.art.size.x / layer.art.size.y < frame_.x / frame_.y;
    out["fit"] = narrow && !layer.art.tiles && layer.art.size.y != height_ ? "cover" : "height";
  }

  // Each overlaps the one above a little, so that no line shows between them at any --size.
  void place_row(const PackLayer& layer, Value& out) {
    const double overlap = std::ceil(frame_.y / 270);
    const double top = std::max(std::round(stacked_ * scale_) - overlap, 0.0);
    stacked_ += layer.art.size.y;
    out["scale"] = number((std::round(stacked_ * scale_) - top) / layer.art.size.y + 0.0005, 3);
    if (top > 0) out["position"] = pair({0, top}, 0);
    notes_.emplace_back(top > 0 ? "opaque, so set below the last" : "opaque, at the top");
  }

  void place_short(const PackLayer& layer, double wall, Value& out) {
    const ArtFacts& art = layer.art;
    if (number(scale_) != 1) out["scale"] = number(scale_);
    const bool compact = art.size.x < art.size.y * 2.5 || art.cover < 0.1;
    const bool object = art.sides < 0.2 && compact && art.size.x * scale_ < frame_.x * 0.75;
    // The golden ratio spreads any number of things without two in one spot.
    const auto next = [](int& count) { return std::fmod(0.2 + 0.618 * count++, 1.0); };
    Vec2 align;
    Vec2 position;
    if (art.top > 0.5 && art.bottom < art.top / 2) {
      notes_.emplace_back("hangs from the top");
    } else if (!layer.hints.airborne && (art.bottom > 0.1 || art.flat_foot || layer.hints.grounded)) {
      align.y = 1;
      position.y = std::ceil(art.flat_foot.value_or(0) * scale_);
      const double stature = art.stature * art.size.y * scale_ - position.y;
      const double lowered = std::ceil(layer.lowered * scale_);
      const bool hidden = stature - lowered <= wall;
      // Its foot stays behind the wall.
      position.y += hidden ? std::min(stature / 10 - wall, 0.0) : lowered;
      notes_.emplace_back(hidden              ? "raised, to show above nearer layers"
                          : layer.lowered > 0 ? "lowered, to show the layers behind it"
                                              : "stands on the ground");
    } else {
      align.y = 0.05 + 0.35 * next(floating_);
      notes_.emplace_back("floats");
    }
    out["align"] = pair(align, 2);
    if (object) position.x = (frame_.x - art.size.x * scale_) * next(objects_);
    if (position != Vec2{}) out["position"] = pair(position, 0);
    if (!object) return;
    out["period"] = number(frame_.x / scale_, 0);
    notes_.emplace_back("one to a frame");
  }

  Vec2 frame_;
  double height_;
  double scale_;
  Draft& draft_;
  bool pixel_art_ = false;
  // The height of the rows so far, in the art's pixels.
  double stacked_ = 0;
  int floating_ = 0;
  int objects_ = 0;
  std::vector<std::string> notes_;
};

// Speeds crowd together in the distance, as they do from a train. Layer 0 is the sky.
double factor_of(size_t index, size_t nearest) {
  constexpr double kSkyFactor = 0.05;
  const double t = nearest > 0 ? static_cast<double>(index) / static_cast<double>(nearest) : 1;
  const double steps = nearest > 20 ? 1000 : 100;
  return std::round((kSkyFactor + (1 - kSkyFactor) * t * (0.25 + 0.75 * t)) * steps) / steps;
}

Size frame_for(const Pack& pack) {
  const auto upright = [](const PackLayer& layer) {
    return layer.is_canvas() && layer.art.size.x < layer.art.size.y * 0.8;
  };
  const bool portrait = !pack.layers.empty() && upright(pack.sky ? *pack.sky : pack.layers.front()) &&
                        std::ranges::any_of(pack.layers, upright);
  return portrait ? Size{kUsualFrame.height, kUsualFrame.width} : kUsualFrame;
}

}  // namespace

void draft_from_pack(const fs::path& folder, std::optional<Size> frame, Assets& assets, int threads,
                     Draft& draft) {
  constexpr double kDuration = 10;
  constexpr double kSecondsToCross = 8;
  Pack pack = read_pack(folder, assets, threads, draft.report);
  std::string order = order_layers(pack.layers, pack.sky ? &*pack.sky : nullptr);
  if (!pack.rows.empty()) order = order_layers(pack.rows, nullptr);
  // Of the layers in front of the rearmost.
  const size_t count = std::max<size_t>(pack.rows.size(), 1) - 1 + pack.layers.size();
  draft.report.decisions.push_back(count > 1 ? "layers, back to front, by " + order + ":"
                                             : "layers, back to front:");
  if (!frame) frame = frame_for(pack);
  lower_strips(pack.layers, art_height(pack));
  Composer composer(pack, *frame, draft);
  Value layers = Value::array();
  const auto add = [&](const PackLayer& layer, Composer::Role role, std::span<const PackLayer> front) {
    layers.push_back(composer.compose(layer, factor_of(layers.size(), count), role, front));
  };
  if (pack.sky) {
    add(*pack.sky, Composer::Role::kSky, {});
  } else if (pack.rows.empty()) {
    draft.report.decisions.emplace_back("  a gradient, as no picture is an opaque sky");
    layers.push_back(painted_sky(pack.layers.front(), *frame));
  }
  for (const PackLayer& row : pack.rows) add(row, Composer::Role::kRow, {});
  for (size_t i = 0; i < pack.layers.size(); ++i) {
    add(pack.layers[i], Composer::Role::kLayer, std::span(pack.layers).subspan(i + 1));
  }
  draft.begin(*frame, kDuration);
  draft.scene["camera"] = {{"velocity", pair({frame->width / kSecondsToCross, 0}, 1)}};
  draft.scene["layers"] = std::move(layers);
}

}  // namespace parallax
