// All is decided once, from where the titles are at the times when they rest. A frame then only applies each
// title's own rule (title.h), so no title jumps when another comes or goes.
#include "layout/titles.h"

#include <algorithm>

#include "layout/stack.h"

namespace parallax {
namespace {

// More layers in one group are scenery, and so are more titles at one time.
constexpr size_t kMostLayers = 64;
// The space that is kept between titles, across and down, as shares of the view.
constexpr Vec2 kSpace{0.07, 0.03};

using Titles = std::vector<std::shared_ptr<Title>>;

bool is_text(const PreparedLayer* layer) { return std::holds_alternative<Text>(layer->spec->content); }

// It spans the design from side to side or from top to bottom, from first to last.
bool is_backdrop(const Viewport& viewport, const PreparedLayer& layer) {
  const Rect design = Box::of(viewport.spec().size).rect();
  return std::ranges::all_of(
      std::array{0.0, viewport.spec().duration / 2, viewport.spec().duration}, [&](double time) {
        const Vec2 share = ink_of(design, layer, layer.box, time).size() / design.size();
        return std::max(share.x, share.y) > 0.98;
      });
}

bool could_be_title(const Viewport& viewport, const PreparedLayer& layer) {
  const Layer& spec = *layer.spec;
  if (spec.repeat[0] || spec.fit != Fit::kNone || layer.bounds.empty()) return false;
  if (is_text(&layer) || layer.slot) return true;
  const bool figure =
      std::holds_alternative<ImageFile>(spec.content) || std::holds_alternative<Video>(spec.content) ||
      std::holds_alternative<Shapes>(spec.content) || std::holds_alternative<Sprite>(spec.content);
  return figure && !is_backdrop(viewport, layer);
}

// The nearest layer that is aligned to the frame, or else the outermost group.
const PreparedLayer& head_of(const PreparedLayer& layer) {
  return (layer.spec->align && !layer.slot) || layer.parent == nullptr ? layer : head_of(*layer.parent);
}

// The outermost stack that makes room for the layer, or else the layer itself.
const PreparedLayer& block_of(const PreparedLayer& layer) {
  return layer.slot ? block_of(*layer.parent) : layer;
}

Titles find_titles(const Viewport& viewport, std::span<PreparedLayer* const> layers) {
  // All that a trailer draws itself lies over its shots.
  const bool trailer = !viewport.spec().shots.empty();
  Titles titles;
  std::map<const PreparedLayer*, Title*> by_head;
  for (PreparedLayer* layer : layers) {
    if (!(trailer || layer->spec->screen_space) || !could_be_title(viewport, *layer)) continue;
    const PreparedLayer* head = &head_of(*layer);
    Title*& title = by_head[head];
    if (title == nullptr) title = titles.emplace_back(std::make_shared<Title>(Title{head})).get();
    title->layers.push_back(layer);
  }
  std::erase_if(titles, [&](const auto& title) {
    return title->layers.size() > kMostLayers ||
           !(trailer || title->head->spec->align || std::ranges::any_of(title->layers, is_text));
  });
  return titles;
}

double opacity_at(const PreparedLayer& layer, double time) {
  const Layer& spec = *layer.spec;
  const double own = spec.visible ? spec.opacity.at(spec.own_time(time)) * spec.presence(time) : 0;
  return layer.parent != nullptr ? own * opacity_at(*layer.parent, time) : own;
}

// The titles that show, and hardly move, at one time.
struct Rest {
  struct Shown {
    Title* title = nullptr;
    Rect planned;
  };
  double time = 0;
  std::vector<Shown> titles;
};

std::vector<Rest> find_rests(const Viewport& viewport, const Titles& titles) {
  constexpr double kMostTimes = 256;
  constexpr double kGlance = 0.1;
  const Scene& scene = viewport.spec();
  const Rect design = Box::of(scene.size).rect();
  std::vector<double> times;
  const int count = static_cast<int>(std::min(std::ceil(scene.loop_duration * 4), kMostTimes));
  times.reserve(count);
  for (int i = 0; i < count; ++i) times.push_back(scene.loop_duration * (i + 0.5) / count);
  for (const auto& title : titles) {
    const Layer& spec = *title->layers.front()->spec;
    if (std::isfinite(spec.until) && std::ssize(times) < 2 * count)
      times.push_back((spec.from + spec.until) / 2);
  }
  std::vector<Rest> rests;
  for (const double time : times) {
    Rest rest{time};
    for (const auto& title : titles) {
      const auto shows = [&](const PreparedLayer* layer) { return opacity_at(*layer, time) > 0.25; };
      if (rest.titles.size() > kMostLayers || std::ranges::none_of(title->layers, shows)) continue;
      const Rect now = title->at(viewport, time).planned;
      const Rect soon = title->at(viewport, time + kGlance).planned;
      const double moved = std::max(length(soon.low - now.low), length(soon.high - now.high));
      if (!now.empty() && now.overlaps(design) && moved < design.high.x / 200)
        rest.titles.push_back({title.get(), now});
    }
    if (rest.titles.size() <= kMostLayers) rests.push_back(std::move(rest));
  }
  return rests;
}

// The space between two rectangles along an axis: negative if they overlap on it.
double space_between(const Rect& a, const Rect& b, int axis) {
  return std::max(a.low[axis] - b.high[axis], b.low[axis] - a.high[axis]);
}

double world_scale(const PreparedLayer& layer) {
  return std::abs(settled_scale(*layer.spec).x) * (layer.parent != nullptr ? world_scale(*layer.parent) : 1);
}

bool wraps(const PreparedLayer* layer) {
  return is_text(layer) && std::get<Text>(layer->spec->content).wrap_width;
}

bool is_subtitles(const PreparedLayer& layer) {
  return is_text(&layer) && std::get<Text>(layer.spec->content).subtitles;
}

// Wrapping makes text taller, which only text on its own or in a stack can afford.
bool could_rewrap(const Title& title) {
  const PreparedLayer* block = &block_of(*title.layers.front());
  return std::ranges::any_of(title.layers, wraps) &&
         std::ranges::all_of(title.layers,
                             [&](const PreparedLayer* layer) { return &block_of(*layer) == block; });
}

// The rows that are free above and below the title whenever it rests. Nothing if it lies on another title,
// such as its plate; subtitles only pass over what is there.
std::optional<Title::Rewrap> free_rows(const Title& title, const std::vector<Rest>& rests, double height) {
  Title::Rewrap rows{.above = height, .below = height};
  for (const Rest& rest : rests) {
    const auto own = std::ranges::find(rest.titles, &title, &Rest::Shown::title);
    if (own == rest.titles.end()) continue;
    const auto stop_at = [&](double& side, double space, double share) {
      side = std::min(side, std::max(space - kSpace.y * height, 0.0) * share);
    };
    stop_at(rows.above, own->planned.low.y, 1);
    stop_at(rows.below, height - own->planned.high.y, 1);
    for (const Rest::Shown& other : rest.titles) {
      if (other.title == &title) continue;
      if (other.planned.overlaps(own->planned) && !is_subtitles(*title.head)) return std::nullopt;
      const double space = space_between(own->planned, other.planned, 1);
      if (space < 0) continue;
      stop_at(other.planned.low.y < own->planned.low.y ? rows.above : rows.below, space,
              could_rewrap(*other.title) ? 0.5 : 1);
    }
  }
  return rows;
}

void wrap_to(double width, const Title& title, double ink_width, const PaintContext& context) {
  for (PreparedLayer* layer : title.layers) {
    if (!wraps(layer)) continue;
    const double scale = world_scale(*layer);
    bool in_row = false;
    for (const PreparedLayer* part = layer; part->slot; part = part->parent) {
      in_row = in_row || std::get<LayerGroup>(part->parent->spec->content).stack == 0;
    }
    const double beside = in_row ? ink_width - layer->bounds.size().x * scale : 0;
    PaintContext narrow = context;
    narrow.room = std::max(width - beside, width / 2) / scale;
    if (narrow.room < layer->box.size().x) load_content(*layer, narrow);
  }
}

void rewrap(Title& title, const Viewport& viewport, const std::vector<Rest>& rests,
            std::span<PreparedLayer* const> layers, const PaintContext& context) {
  std::vector<double> times;
  for (const Rest& rest : rests) {
    if (std::ranges::count(rest.titles, &title, &Rest::Shown::title) > 0) times.push_back(rest.time);
  }
  // Text that rolls by must keep its length.
  if (times.empty()) return;
  const double time = times[times.size() / 2];
  const Vec2 view = viewport.view().size();
  const Rect before = title.at(viewport, time).planned;
  if (before.size().x <= Title::kEasyWidth * view.x || before.size().y > view.y) return;
  std::optional<Title::Rewrap> rows = free_rows(title, rests, view.y);
  if (!rows) return;
  wrap_to(Title::kEasyWidth * view.x, title, before.size().x, context);
  lay_out_stacks(**std::ranges::find(layers, &block_of(*title.layers.front())), viewport.view());
  const Rect after = title.at(viewport, time).planned;
  rows->change = {before.low - after.low, before.high - after.high};
  title.rewrap = rows;
}

// Shrinks titles that stand side by side until there is space between them again. That always ends: at the
// view's share of the design's width, they stand just as they do in the design.
void keep_apart(const Viewport& viewport, const Rest& rest) {
  constexpr double kStep = 0.97;
  const double width = viewport.view().size().x;
  const double share = width / viewport.spec().size.width;
  for (bool crowded = rest.titles.size() > 1; std::exchange(crowded, false);) {
    std::vector<Title::Extents> all;
    all.reserve(rest.titles.size());
    for (const Rest::Shown& shown : rest.titles) all.push_back(shown.title->at(viewport, rest.time));
    for (size_t a = 0; a < all.size(); ++a) {
      for (size_t b = 0; b < a; ++b) {
        const double planned = space_between(all[a].planned, all[b].planned, 0);
        const double scale = std::max(all[a].scale, all[b].scale);
        if (planned < 0 || scale <= share || space_between(all[a].placed, all[b].placed, 1) >= 0 ||
            space_between(all[a].placed, all[b].placed, 0) >= std::min(planned * share, kSpace.x * width)) {
          continue;
        }
        // What lies on either, such as its plate, shrinks with it.
        for (size_t i = 0; i < all.size(); ++i) {
          if (!all[i].planned.overlaps(all[a].planned) && !all[i].planned.overlaps(all[b].planned)) continue;
          std::optional<double>& most = rest.titles[i].title->most_scale;
          most = std::min(most.value_or(1), std::max(scale * kStep, share));
        }
        crowded = true;
      }
    }
  }
}

}  // namespace

void arrange_titles(const Viewport& viewport, std::span<PreparedLayer* const> layers, Assets& assets) {
  // Rounding a size, as in 853x480, does not make another aspect.
  if ((viewport.spec().size.width - viewport.view().size().x) * viewport.scale() <= 2) return;
  const Titles titles = find_titles(viewport, layers);
  const std::vector<Rest> rests = find_rests(viewport, titles);
  const PaintContext context{assets, viewport.view()};
  for (const auto& title : titles) {
    if (could_rewrap(*title)) rewrap(*title, viewport, rests, layers, context);
    for (PreparedLayer* layer : title->layers) layer->title = title;
  }
  for (const Rest& rest : rests) keep_apart(viewport, rest);
}

}  // namespace parallax
