#include "composite/runs.h"

#include <bit>

#include "base/maths.h"
#include "base/overloaded.h"

namespace parallax {
namespace {

Page::Blocks blocks_under(const Draw& draw, Box box) {
  const SampleAxis& v = draw.sampling.v;
  const auto [first, last] = v.range_over(box);
  return draw.page->value().blocks({texel_of(first), texel_of(last) + v.footprint.taps()});
}

// A bit for each block from the one that holds `first` to the one that holds `last`.
uint64_t blocks_between(Fixed first, Fixed last) {
  const auto block = [](Fixed at) { return std::clamp(texel_of(at) / Page::kBlock, 0, 63); };
  return (~uint64_t{0} << block(first)) & (~uint64_t{0} >> (63 - block(last)));
}

void find_upright_runs(const Draw& draw, Box box, std::vector<Run>& runs) {
  const SampleAxis& u = draw.sampling.u;
  const Page::Blocks blocks = blocks_under(draw, box);
  uint64_t left = blocks.visible & blocks_between(u.at(box.x.begin, 0), u.at(box.x.end - 1, 0));
  // Starting a run costs about what filtering a few blocks does, so short flat ones are not worth it.
  const uint64_t long_flat = blocks.flat & blocks.flat << 1 & blocks.flat << 2 & blocks.flat << 3;
  const uint64_t flat = long_flat | long_flat >> 1 | long_flat >> 2 | long_flat >> 3;
  const auto column_of = [&](int block) {
    const Fixed distance = block * Page::kBlock * kTexel - u.start;
    const int64_t x =
        u.per_x == kTexel ? texel_of(distance + kTexel - 1) : maths::ceil_div(distance, u.per_x);
    return static_cast<int>(std::clamp<int64_t>(x, box.x.begin, box.x.end));
  };
  while (left != 0) {
    const int first = std::countr_zero(left);
    const bool is_opaque = (blocks.opaque >> first & 1) != 0;
    const bool is_flat = (flat >> first & 1) != 0;
    const uint64_t alike = left & (is_opaque ? blocks.opaque : ~blocks.opaque) & (is_flat ? flat : ~flat);
    const int end = first + std::countr_one(alike >> first);
    const Span x{column_of(first), column_of(end)};
    if (!x.empty()) runs.push_back({x, is_opaque && !draw.edges, is_flat, !draw.edges});
    left = end == 64 ? 0 : left >> end << end;
  }
}

// A rotated page's blocks do not line up with columns, so the slice is judged a cell at a time.
void find_rotated_runs(const Draw& draw, Box box, std::vector<Run>& runs) {
  constexpr int kCell = 32;
  const size_t earlier = runs.size();
  for (int x = box.x.begin; x < box.x.end; x += kCell) {
    const Box cell{{x, std::min(x + kCell, box.x.end)}, box.y};
    const std::array ranges{draw.sampling.u.range_over(cell), draw.sampling.v.range_over(cell)};
    bool touched = true;
    bool inside = true;
    for (const int axis : {0, 1}) {
      const Edges& edges = (*draw.edges)[axis];
      const auto [first, last] = ranges[axis];
      touched =
          touched && last >= std::max(edges.begin, edges.rise) && first < std::min(edges.end, edges.fall);
      inside =
          inside && touched && edges.coverage(first) == Edges::kFull && edges.coverage(last) == Edges::kFull;
    }
    if (!touched) continue;
    const Page::Blocks blocks = blocks_under(draw, cell);
    const uint64_t under = blocks_between(ranges[0].first, ranges[0].second);
    if ((blocks.visible & under) == 0) continue;
    const Run run{cell.x, inside && (blocks.opaque & under) == under, (blocks.flat & under) == under, inside};
    Run* last = runs.size() > earlier ? &runs.back() : nullptr;
    if (last != nullptr && last->x.end == x && last->opaque == run.opaque && last->flat == run.flat &&
        last->inside == inside) {
      last->x.end = cell.x.end;
    } else {
      runs.push_back(run);
    }
  }
}

// Sorted spans that do not touch.
using Spans = std::vector<Span>;

Spans united(Spans spans) {
  std::sort(spans.begin(), spans.end(), [](Span a, Span b) { return a.begin < b.begin; });
  Spans merged;
  for (const Span span : spans) {
    if (!merged.empty() && span.begin <= merged.back().end) {
      merged.back().end = std::max(merged.back().end, span.end);
    } else if (!span.empty()) {
      merged.push_back(span);
    }
  }
  return merged;
}

struct Cover {
  Spans visible;
  // Part of what is visible.
  Spans opaque;
};

Cover cover_of(const Group& group, Box box) {
  Cover cover;
  if (group.background.a > 0) cover.visible.push_back(box.x);
  if (group.background.a == 255) cover.opaque.push_back(box.x);
  std::vector<Run> runs;
  for (const Item& item : group.items) {
    const Box part = intersect(item.box, box);
    if (part.empty()) continue;
    if (item.style.blend == Blend::kErase) cover.opaque.clear();
    // What is opaque when laid over something is opaque when added to it, too.
    DrawStyle style = item.style;
    if (style.blend == Blend::kAdd) style.blend = Blend::kNormal;
    runs.clear();
    find_runs(item, part, runs);
    for (const Run& run : runs) {
      cover.visible.push_back(run.x);
      if (run.opaque && style.hides() && part.y == box.y) cover.opaque.push_back(run.x);
    }
  }
  return {united(std::move(cover.visible)), united(std::move(cover.opaque))};
}

// Visible where any term is, and opaque where all are.
Cover cover_of(const Average& average, Box box) {
  const Box reach = average.reach(box);
  const int before = reach.x.begin - box.x.begin;
  const int after = reach.x.end - box.x.end;
  Cover cover{{}, {box.x}};
  for (const Group& source : average.sources) {
    const Box drawn = average.clamped(reach);
    Cover one = cover_of(source, drawn);
    if (!one.opaque.empty() && one.opaque.front().begin == drawn.x.begin)
      one.opaque.front().begin = reach.x.begin;
    if (!one.opaque.empty() && one.opaque.back().end == drawn.x.end) one.opaque.back().end = reach.x.end;
    for (const Span span : one.visible) {
      cover.visible.push_back(intersect(Span{span.begin - after, span.end - before}, box.x));
    }
    Spans both;
    for (const Span span : one.opaque) {
      for (const Span so_far : cover.opaque) {
        both.push_back(intersect(Span{span.begin - before, span.end - after}, so_far));
      }
    }
    std::erase_if(both, [](Span span) { return span.empty(); });
    cover.opaque = std::move(both);
  }
  std::erase_if(cover.visible, [](Span span) { return span.empty(); });
  cover.visible = united(std::move(cover.visible));
  return cover;
}

void append_runs(const Cover& cover, std::vector<Run>& runs) {
  auto opaque = cover.opaque.begin();
  for (Span rest : cover.visible) {
    for (; opaque != cover.opaque.end() && opaque->begin < rest.end; ++opaque) {
      if (opaque->begin > rest.begin) runs.push_back({{rest.begin, opaque->begin}});
      runs.push_back({*opaque, true});
      rest.begin = opaque->end;
    }
    if (!rest.empty()) runs.push_back({rest});
  }
}

}  // namespace

void find_runs(const Item& item, Box box, std::vector<Run>& runs) {
  std::visit(Overloaded{[&](const Draw& draw) {
                          if (draw.page->value().clear()) return;
                          (draw.sampling.upright() ? find_upright_runs : find_rotated_runs)(draw, box, runs);
                        },
                        [&](const Copy& copy) {
                          runs.push_back({box.x, copy.opaque});
                        },
                        [&](const Group& group) { append_runs(cover_of(group, box), runs); },
                        [&](const Average& average) { append_runs(cover_of(average, box), runs); },
                        [&](const Offscreen&) { runs.push_back({box.x}); }},
             item.what);
}

}  // namespace parallax
