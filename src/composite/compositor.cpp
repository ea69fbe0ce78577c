#include "composite/compositor.h"

#include <algorithm>

#include "base/overloaded.h"
#include "pixel/convert.h"

namespace parallax {
namespace {

// An item can hide only rows that it spans entirely, so a slice is cut where a large one starts or ends.
int next_cut(const std::vector<const Item*>& items, Span rows) {
  constexpr int kWorthCutting = 256 * 32;
  for (const Item* item : items) {
    if (item->box.x.size() * item->box.y.size() < kWorthCutting || !item->style.hides()) continue;
    for (const int y : {item->box.y.begin, item->box.y.end}) {
      if (y > rows.begin && y < rows.end) rows.end = y;
    }
  }
  return rows.end;
}

// Fills the picture outside a box with the nearest pixels inside it.
void extend_edges(View<Pixel> picture, Box box) {
  for (int y = box.y.begin; y < box.y.end; ++y) {
    Pixel* row = picture.row(y);
    std::fill(row, row + box.x.begin, row[box.x.begin]);
    std::fill(row + box.x.end, row + picture.size.width, row[box.x.end - 1]);
  }
  for (int y = 0; y < picture.size.height; ++y) {
    const int nearest = std::clamp(y, box.y.begin, box.y.end - 1);
    if (nearest != y) std::copy_n(picture.row(nearest), picture.size.width, picture.row(y));
  }
}

void draw_copy(const Copy& copy, Box box, View<Pixel> to) {
  const Box from = box.moved(copy.dx, copy.dy);
  for (int y = 0; y < to.size.height; ++y) {
    auto* straight = reinterpret_cast<Rgba*>(to.row(y));
    copy.frame->read_row(from.y.begin + y, from.x, straight);
    if (!copy.opaque) premultiply(straight, to.row(y), to.size.width);
  }
}

}  // namespace

std::vector<Box> slices_of(Box box) {
  std::vector<Box> slices;
  for (int top = box.y.begin; top < box.y.end && !box.empty(); top += kSliceRows) {
    slices.push_back({box.x, {top, std::min(top + kSliceRows, box.y.end)}});
  }
  return slices;
}

void Compositor::draw(const Group& group, Box box, View<Pixel> to) {
  if (depth_ == pads_.size()) pads_.emplace_back();
  Scratchpad& pad = pads_[depth_++];
  pad.items.clear();
  for (const Item& item : group.items) {
    if (!intersect(item.box, box).empty()) pad.items.push_back(&item);
  }
  for (Span rows{box.y.begin, box.y.begin}; rows.end < box.y.end;) {
    rows = {rows.end, next_cut(pad.items, {rows.end, box.y.end})};
    find_jobs({box.x, rows}, pad);
    for (const Span open : pad.open) to.part(Box{open, rows}.within(box)).fill(group.background);
    for (auto job = pad.jobs.rbegin(); job != pad.jobs.rend(); ++job) {
      run_job(*job, to.part(Box{job->run.x, job->rows}.within(box)), pad);
    }
  }
  --depth_;
}

void Compositor::find_jobs(Box box, Scratchpad& pad) {
  pad.jobs.clear();
  pad.open.assign(1, box.x);
  for (auto next = pad.items.rbegin(); next != pad.items.rend() && !pad.open.empty(); ++next) {
    const Item& item = **next;
    const Box part = intersect(item.box, {{pad.open.front().begin, pad.open.back().end}, box.y});
    if (part.empty()) continue;
    pad.runs.clear();
    find_runs(item, part, pad.runs);
    if (pad.runs.empty()) continue;
    const bool hides = item.style.hides() && part.y == box.y;
    pad.still_open.clear();
    auto first = pad.runs.begin();
    for (Span open : pad.open) {
      while (first != pad.runs.end() && first->x.end <= open.begin) ++first;
      for (auto run = first; run != pad.runs.end() && run->x.begin < open.end; ++run) {
        const Span x = intersect(run->x, open);
        pad.jobs.push_back({&item, part.y, {x, run->opaque, run->flat, run->inside}});
        if (!hides || !run->opaque) continue;
        if (x.begin > open.begin) pad.still_open.push_back({open.begin, x.begin});
        open.begin = x.end;
      }
      if (!open.empty()) pad.still_open.push_back(open);
    }
    std::swap(pad.open, pad.still_open);
  }
}

void Compositor::run_job(const Job& job, View<Pixel> to, Scratchpad& pad) {
  const DrawStyle& style = job.item->style;
  const Run& run = job.run;
  const Box box{run.x, job.rows};
  const auto* page_draw = std::get_if<Draw>(&job.item->what);
  if (page_draw != nullptr && run.inside && style.plain() && (run.opaque || !style.dither)) {
    return sample(page_draw->page->value(), page_draw->sampling, box,
                  {.over = !run.opaque, .flat = run.flat, .opaque = run.opaque}, to);
  }

  const bool replaces = run.opaque && style.hides();
  const View<Pixel> picture = replaces ? to : pad.picture.view(box.size());
  std::visit(
      Overloaded{[&](const Draw& page) {
                   sample(page.page->value(), page.sampling, box, {.flat = run.flat, .opaque = run.opaque},
                          picture);
                   if (!run.inside) cut_to_edges(*page.edges, page.sampling, box, picture);
                 },
                 [&](const Copy& copy) { draw_copy(copy, box, picture); },
                 [&](const Group& group) { draw(group, box, picture); },
                 [&](const Average& average) { draw_average(average, box, picture, pad); },
                 [&](const Offscreen& offscreen) { draw_offscreen(offscreen, job.item->box, box, picture); }},
      job.item->what);
  const Dither dither = style.dither ? Dither({box.x.begin, box.y.begin}) : std::nullopt;
  if (style.colors) recolor(picture, *style.colors, dither);
  if (!replaces) blend(picture, to, style.blend, style.opacity, dither);
}

void Compositor::draw_clamped(const Group& group, Box box, Box clamp, View<Pixel> to) {
  const Box drawn = intersect(box, clamp);
  if (drawn.y.size() <= 2 * kSliceRows) {
    draw(group, drawn, to.part(drawn.within(box)));
  } else {
    for (const Box slice : slices_of(drawn)) draw(group, slice, to.part(slice.within(box)));
  }
  if (drawn != box) extend_edges(to, drawn.within(box));
}

void Compositor::draw_offscreen(const Offscreen& offscreen, Box whole, Box box, View<Pixel> to) {
  if (!offscreen.surface) {
    const Box reach = grown(whole, offscreen.effect->reach());
    Image source(reach.size());
    draw_clamped(offscreen.source, reach, offscreen.clamp, source.view());
    auto surface = std::make_shared<Image>(whole.size());
    offscreen.effect->apply(source.view(), whole, surface->view());
    offscreen.surface = std::move(surface);
  }
  const View<const Pixel> from = offscreen.surface->view().part(box.within(whole));
  for (int y = 0; y < to.size.height; ++y) std::copy_n(from.row(y), to.size.width, to.row(y));
}

void Compositor::draw_average(const Average& average, Box box, View<Pixel> to, Scratchpad& pad) {
  const Box reach = average.reach(box);
  const int height = reach.y.size();
  const View<Pixel> stack =
      pad.sources.view({reach.x.size(), height * static_cast<int>(average.sources.size())});
  for (size_t i = 0; i < average.sources.size(); ++i) {
    draw_clamped(average.sources[i], reach, average.clamped(reach),
                 stack.part(Box::of(reach.size()).moved(0, static_cast<int>(i) * height)));
  }
  for (const Average::Cell& cell : average.cells_near(box.y)) {
    const Box part = intersect(cell.box, box);
    if (part.empty()) continue;
    pad.terms.clear();
    for (const Average::Term& term : cell.terms) {
      pad.terms.push_back(
          {stack.part(part.moved(term.dx, term.dy + term.source * height).within(reach)).pixels,
           term.weight});
    }
    parallax::average(pad.terms, stack.stride, to.part(part.within(box)));
  }
}

}  // namespace parallax
