#include "render/frame_list.h"

#include "base/maths.h"
#include "layout/style.h"
#include "paint/figures.h"
#include "render/layer_list.h"

namespace parallax {
namespace {

// Sums of durations are not exact, so times this close count as equal.
constexpr double kSameTime = 1e-7;

class FrameListBuilder {
 public:
  FrameListBuilder(Size size, PageCache& cache) : builder_(size, cache), frame_(Box::of(size)) {}

  Group plan(const PreparedScene& scene, double time, Vec2 shift) {
    Group picture{to_pixel(scene.spec().background.at(time))};
    if (!scene.shots().empty()) {
      Group shots = plan_shots(scene, time, shift);
      if (shots.background.a == 255 && std::none_of(shots.items.begin(), shots.items.end(), erases)) {
        picture = std::move(shots);
      } else {
        picture.items.push_back({frame_, {}, std::move(shots)});
      }
    }
    for (Item& item : layer_draws(scene, time, shift, builder_)) picture.items.push_back(std::move(item));
    return picture;
  }

  std::vector<std::shared_ptr<PageSlot>> take_pages() { return builder_.take_pages(); }

 private:
  static bool erases(const Item& item) { return item.style.blend == Blend::kErase; }

  Group plan_shots(const PreparedScene& scene, double time, Vec2 shift) {
    using Kind = Transition::Kind;
    const ShotMix edit = shots_at(scene, time);
    const Transition& transition = scene.spec().shots[edit.current.index].transition;
    const auto shot = [&](const std::optional<ShotTime>& which, Vec2 moved = {}) {
      return which ? plan(*scene.shots()[which->index], which->time, shift + moved) : Group();
    };
    if (edit.progress >= 1) return shot(edit.current);
    if (transition.kind == Kind::kFade) {
      return cross_fade(shot(edit.previous), shot(edit.current), edit.progress);
    }
    if (transition.kind == Kind::kDip) {
      // The first shot has nothing to dip out of, so it spends the whole time coming in.
      const double depth = edit.previous ? 1 - std::abs(2 * edit.progress - 1) : 1 - edit.progress;
      return cross_fade(shot(edit.previous && edit.progress < 0.5 ? edit.previous : edit.current),
                        {to_pixel(transition.color)}, depth);
    }
    const double eased = maths::smoothstep(edit.progress);
    const Vec2 size = frame_.rect().size();
    if (transition.kind == Kind::kIris) {
      const Vec2 centre = transition.centre * size;
      const double radius =
          eased * length({std::max(centre.x, size.x - centre.x), std::max(centre.y, size.y - centre.y)});
      return reveal(shot(edit.previous), shot(edit.current),
                    mask(Path::ellipse({}, {1, 1}), {centre + shift, {radius, radius}}));
    }
    // The new shot shows in a frame-sized window that comes in from one side.
    const Vec2 across = transition.direction * size;
    const Vec2 to_go = across * (eased - 1);
    const bool slides = transition.kind == Kind::kSlide;
    return reveal(shot(edit.previous, slides ? across * eased : Vec2{}),
                  shot(edit.current, slides ? to_go : Vec2{}),
                  mask(Path::rectangle(frame_.rect()), {to_go + shift}));
  }

  Group cross_fade(Group from, Group to, double progress) const {
    const std::vector<int> weights = whole_weights({1 - progress, progress});
    Average average{.cells = {{frame_, {{0, 0, 0, weights[0]}, {1, 0, 0, weights[1]}}}}};
    average.sources.push_back(std::move(from));
    average.sources.push_back(std::move(to));
    Group mixed;
    mixed.items.push_back({frame_, {}, std::move(average)});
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
  FrameListBuilder planner(scene.settings().size, cache);
  Group picture = planner.plan(scene, time, {});
  return {std::move(picture), planner.take_pages()};
}

ShotMix shots_at(const PreparedScene& scene, double time) {
  const std::vector<Shot>& shots = scene.spec().shots;
  const FrameRate rate = scene.settings().rate;
  const auto within = [&](size_t index) {
    // A shot that starts on a frame shows exactly the frames that its scene has on its own.
    const double own = time - shots[index].at + shots[index].start;
    const double on_frame = rate.time_of(rate.count_in(own));
    return ShotTime{index, std::abs(own - on_frame) < kSameTime ? on_frame : own};
  };
  const auto next = std::partition_point(shots.begin() + 1, shots.end(),
                                         [&](const Shot& shot) { return shot.at <= time + kSameTime; });
  const auto index = static_cast<size_t>(next - shots.begin() - 1);
  const double elapsed = time - shots[index].at;
  const double duration = shots[index].transition.duration;
  if (duration == 0 || elapsed + kSameTime >= duration) return {within(index)};
  return {within(index), std::max(elapsed / duration, 0.0),
          index > 0 ? std::optional(within(index - 1)) : std::nullopt};
}

}  // namespace parallax
