#include "render/frame_list.h"

#include "base/maths.h"
#include "layout/style.h"
#include "paint/figures.h"
#include "render/effects.h"
#include "render/layer_list.h"

namespace parallax {
namespace {

class FrameListBuilder {
 public:
  FrameListBuilder(Size size, PageCache& cache) : builder_(size, cache), frame_(Box::of(size)) {}

  Group scene_picture(const PreparedScene& scene, double time, Vec2 shift) {
    Group picture{to_pixel(scene.spec().background.at(time))};
    if (!scene.shots().empty()) {
      Group shots = shots_picture(scene, time, shift);
      if (shots.background.a == 255 && std::none_of(shots.items.begin(), shots.items.end(), erases)) {
        picture = std::move(shots);
      } else {
        picture.items.push_back({frame_, {}, std::move(shots)});
      }
    }
    for (Item& item : layer_draws(scene, time, shift, builder_)) picture.items.push_back(std::move(item));
    if (scene.spec().effects.empty()) return picture;
    std::vector<Item> whole;
    whole.push_back({frame_, {}, std::move(picture)});
    return {
        {},
        with_effects(std::move(whole), scene.spec().effects, time, scene, window_of(scene, shift), builder_)};
  }

  DrawList finish(Group picture) {
    return {std::move(picture), builder_.take_pages(), builder_.has_surfaces()};
  }

 private:
  static bool erases(const Item& item) { return item.style.blend == Blend::kErase; }

  Group shots_picture(const PreparedScene& scene, double time, Vec2 shift) {
    using Kind = Transition::Kind;
    const ShotMix mix = shots_at(scene, time);
    const Transition& transition = scene.spec().shots[mix.current.index].transition;
    const auto shot = [&](const std::optional<ShotTime>& which, Vec2 moved = {}) {
      return which ? scene_picture(*scene.shots()[which->index], which->time, shift + moved) : Group();
    };
    if (mix.progress >= 1) return shot(mix.current);
    if (transition.kind == Kind::kFade) {
      return cross_fade(shot(mix.previous), shot(mix.current), mix.progress);
    }
    if (transition.kind == Kind::kDip) {
      // The first shot has nothing to dip out of, so it spends the whole time coming in.
      const double depth = mix.previous ? 1 - std::abs(2 * mix.progress - 1) : 1 - mix.progress;
      return cross_fade(shot(mix.previous && mix.progress < 0.5 ? mix.previous : mix.current),
                        {to_pixel(transition.color)}, depth);
    }
    const double eased = maths::smoothstep(mix.progress);
    const Vec2 size = frame_.rect().size();
    if (transition.kind == Kind::kIris) {
      const Vec2 centre = transition.centre * size;
      const double radius =
          eased * length({std::max(centre.x, size.x - centre.x), std::max(centre.y, size.y - centre.y)});
      return reveal(shot(mix.previous), shot(mix.current),
                    mask(Path::ellipse({}, {1, 1}), {centre + shift, {radius, radius}}));
    }
    // The new shot shows in a frame-sized window that comes in from one side.
    // A slide goes by whole pixels, so that the edges of the two shots meet exactly.
    const bool slides = transition.kind == Kind::kSlide;
    const Vec2 across = transition.direction * size;
    const Vec2 gone =
        slides ? Vec2{std::round(across.x * eased), std::round(across.y * eased)} : across * eased;
    return reveal(shot(mix.previous, slides ? gone : Vec2{}),
                  shot(mix.current, slides ? gone - across : Vec2{}),
                  mask(Path::rectangle(frame_.rect()), {gone - across + shift}));
  }

  Group cross_fade(Group from, Group to, double progress) const {
    Group mixed;
    mixed.items.push_back(mixed_item(std::move(from), std::move(to), progress, frame_));
    return mixed;
  }

  // Draws that erase a shape.
  std::vector<Item> mask(Path shape, const Placement& placement) {
    std::vector<Item> items;
    if (placement.scale.x < 1e-3) return items;
    const Appearance white = figure_painter({{std::move(shape), Fill::solid(kWhite)}})({});
    const auto texture = choose_texture(white.parts.front(), {}, white.box, placement.scale, {1, 1});
    builder_.add_draws(*texture, placement, std::nullopt, frame_, {.blend = Blend::kErase}, {}, items);
    return items;
  }

  // outside × (1 − mask) + inside × mask, which is right for translucent shots too.
  Group reveal(Group outside, Group inside, const std::vector<Item>& mask) const {
    inside.items.push_back({frame_, {.blend = Blend::kErase}, Group{to_pixel(kWhite), mask}});
    outside.items.insert(outside.items.end(), mask.begin(), mask.end());
    Box shown;
    for (const Item& item : mask) shown = hull(shown, item.box);
    outside.items.push_back({shown, {.blend = Blend::kAdd}, std::move(inside)});
    return outside;
  }

  DrawListBuilder builder_;
  Box frame_;
};

}  // namespace

DrawList frame_draw_list(const PreparedScene& scene, double time, PageCache& cache) {
  FrameListBuilder builder(scene.settings().size, cache);
  return builder.finish(builder.scene_picture(scene, time, {}));
}

}  // namespace parallax
