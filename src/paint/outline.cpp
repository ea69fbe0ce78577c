#include "paint/outline.h"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>

#include <memory>

#include "base/error.h"
#include "base/limits.h"
#include "paint/load.h"

namespace parallax {
namespace {

// FreeType counts an outline's points in a short.
constexpr size_t kMostPoints = 32'000;
using ContourEnd = std::remove_pointer_t<decltype(FT_Outline::contours)>;
using Tag = std::remove_pointer_t<decltype(FT_Outline::tags)>;

void check(FT_Error error) {
  if (error != 0) fail("a shape is too intricate to draw; split it into several");
}

FT_Library library() {
  thread_local const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> instance = [] {
    FT_Library made = nullptr;
    if (FT_Init_FreeType(&made) != 0) throw std::bad_alloc();
    return std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)>(made, FT_Done_FreeType);
  }();
  return instance.get();
}

FT_Vector rounded(Vec2 p) {
  return {static_cast<FT_Pos>(std::floor(p.x + 0.5)), static_cast<FT_Pos>(std::floor(p.y + 0.5))};
}

// One step of Sutherland and Hodgman's clipping: keeps the side where sign × (p[axis] − edge) ≥ 0.
void clip(Polyline& outline, int axis, double edge, double sign) {
  const auto inside = [&](Vec2 p) { return sign * (p[axis] - edge) >= 0; };
  if (std::all_of(outline.begin(), outline.end(), inside)) return;
  Polyline kept;
  Vec2 previous = outline.back();
  for (const Vec2 point : outline) {
    if (inside(point) != inside(previous)) {
      // From the inner end: the outer one may be too far away to add to.
      const Vec2 inner = inside(point) ? point : previous;
      const Vec2 along = point - previous;
      Vec2 crossing = inner + along * ((edge - inner[axis]) / along[axis]);
      crossing[axis] = edge;
      kept.push_back(crossing);
    }
    if (inside(point)) kept.push_back(point);
    previous = point;
  }
  outline = std::move(kept);
}

struct Outline {
  FT_Outline view() {
    FT_Outline outline{};
    outline.n_contours = static_cast<decltype(outline.n_contours)>(ends.size());
    outline.n_points = static_cast<decltype(outline.n_points)>(points.size());
    outline.points = points.data();
    outline.tags = tags.data();
    outline.contours = ends.data();
    return outline;
  }

  std::vector<FT_Vector> points;
  std::vector<Tag> tags;
  std::vector<ContourEnd> ends;
};

void pass_on_spans(int y, int count, const FT_Span* spans, void* user) {
  constexpr int kBatch = 64;
  CoveredRun runs[kBatch];
  for (int first = 0; first < count; first += kBatch) {
    const int size = std::min(kBatch, count - first);
    for (int i = 0; i < size; ++i) {
      const FT_Span& span = spans[first + i];
      runs[i] = {{span.x, span.x + span.len}, span.coverage};
    }
    (*static_cast<const CoverageTaker*>(user))(y, {runs, static_cast<size_t>(size)});
  }
}

// An outline that has been clipped, with the columns that it may touch.
struct Contour {
  explicit Contour(const Polyline& outline) {
    Rect bounds{outline.front(), outline.front()};
    points.reserve(outline.size());
    for (const Vec2 point : outline) {
      points.push_back(rounded(point * 64));
      bounds = bounds.including(point);
    }
    columns = {static_cast<int>(bounds.low.x) - 1, static_cast<int>(bounds.high.x) + 2};
  }

  std::vector<FT_Vector> points;
  Span columns;
};

void scan_strip(const std::vector<Contour>& contours, Box strip, const CoverageTaker& take) {
  Outline memory;
  for (const Contour& contour : contours) {
    if (intersect(contour.columns, strip.x).empty()) continue;
    memory.points.insert(memory.points.end(), contour.points.begin(), contour.points.end());
    memory.ends.push_back(static_cast<ContourEnd>(memory.points.size() - 1));
  }
  if (memory.points.empty()) return;
  memory.tags.assign(memory.points.size(), FT_CURVE_TAG_ON);
  FT_Outline outline = memory.view();
  FT_Raster_Params params{};
  params.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP;
  params.gray_spans = pass_on_spans;
  params.user = const_cast<CoverageTaker*>(&take);
  params.clip_box = {strip.x.begin, strip.y.begin, strip.x.end, strip.y.end};
  check(FT_Outline_Render(library(), &outline, &params));
}

Path outline_of(FT_Stroker stroker) {
  FT_UInt points = 0;
  FT_UInt contours = 0;
  check(FT_Stroker_GetCounts(stroker, &points, &contours));
  check(points > kMostPoints ? FT_Err_Array_Too_Large : 0);
  Outline memory{std::vector<FT_Vector>(points), std::vector<Tag>(points), std::vector<ContourEnd>(contours)};
  FT_Outline outline = memory.view();
  outline.n_points = outline.n_contours = 0;
  FT_Stroker_Export(stroker, &outline);

  using Point = const FT_Vector*;
  static constexpr auto at = [](Point p) {
    return Vec2{static_cast<double>(p->x), static_cast<double>(p->y)};
  };
  static constexpr auto into = [](void* user) { return static_cast<Path*>(user); };
  const FT_Outline_Funcs builder{
      [](Point to, void* user) { return into(user)->move_to(at(to)), 0; },
      [](Point to, void* user) { return into(user)->line_to(at(to)), 0; },
      [](Point control, Point to, void* user) { return into(user)->quad_to(at(control), at(to)), 0; },
      [](Point first, Point second, Point to, void* user) {
        return into(user)->cubic_to(at(first), at(second), at(to)), 0;
      }};
  Path stroked;
  check(FT_Outline_Decompose(&outline, &builder, &stroked));
  return stroked;
}

}  // namespace

void scan_outlines(std::vector<Polyline> outlines, Box box, const CoverageTaker& take) {
  const Rect kept = box.rect().grown({1, 1});
  size_t points = 0;
  double length = 0;
  for (Polyline& outline : outlines) {
    for (const int axis : {0, 1}) {
      clip(outline, axis, kept.low[axis], 1);
      clip(outline, axis, kept.high[axis], -1);
    }
    if (outline.size() < 3) outline.clear();
    points += outline.size();
    for (size_t i = 1; i < outline.size(); ++i) {
      length += std::abs(outline[i].x - outline[i - 1].x) + std::abs(outline[i].y - outline[i - 1].y);
    }
  }
  // FreeType's time grows with the square of the edges that cross a row.
  if (length > limits::kOutlineLength) {
    fail(
        "an outline is too tangled: the limit is {} pixels of it in one place; use fewer points or letters, "
        "or move them apart",
        limits::kOutlineLength);
  }
  std::erase(outlines, Polyline());
  if (points > kMostPoints) {
    Box first = box;
    Box second = box;
    Span Box::*const longer = box.x.size() > box.y.size() ? &Box::x : &Box::y;
    check((box.*longer).size() == 1 ? FT_Err_Array_Too_Large : 0);
    (first.*longer).end = (second.*longer).begin = (box.*longer).begin + (box.*longer).size() / 2;
    scan_outlines(outlines, first, take);
    scan_outlines(std::move(outlines), second, take);
    return;
  }

  // FreeType has room for under 700 partly covered texels in a row, and one gentle slope can make more. So it
  // is given strips, which cover exactly as the whole would. Narrow ones are quicker for many small outlines.
  const int width = outlines.size() > 4 ? 128 : 512;
  const std::vector<Contour> contours(outlines.begin(), outlines.end());
  for (int left = box.x.begin; left < box.x.end; left += width) {
    scan_strip(contours, {{left, std::min(left + width, box.x.end)}, box.y}, take);
  }
}

Path stroke(const Path& path, double width, bool round_ends) {
  // Curves are cut finely enough to be enlarged eight times.
  constexpr double kDetail = 8;
  // A long line is stroked in pieces that overlap by a segment, to stay within FreeType's count.
  constexpr size_t kPiece = 2000;
  const Rect bounds = path.bounds().grown({width, width});
  // The stroker's integers: as fine as 2^28 across the whole line allows.
  const double units = std::min(4096.0, 0x1p28 / std::max(bounds.size().x, bounds.size().y));
  FT_Stroker made = nullptr;
  check(FT_Stroker_New(library(), &made));
  const std::unique_ptr<FT_StrokerRec_, decltype(&FT_Stroker_Done)> stroker(made, FT_Stroker_Done);
  Path stroked;
  for (const Polyline& line : path.flatten({kDetail, kDetail}, bounds.low * -kDetail)) {
    const bool closed = line.size() > 2 && line.size() <= kPiece && line.front() == line.back();
    for (size_t first = 0; first + 1 < line.size(); first += kPiece - 2) {
      FT_Stroker_Set(made, std::lround(width / 2 * units),
                     round_ends ? FT_STROKER_LINECAP_ROUND : FT_STROKER_LINECAP_BUTT,
                     FT_STROKER_LINEJOIN_ROUND, 0);
      const size_t end = std::min(first + kPiece, line.size());
      const FT_Vector start = rounded(line[first] * (units / kDetail));
      bool moved = false;
      for (size_t i = first; i < end; ++i) {
        FT_Vector point = rounded(line[i] * (units / kDetail));
        moved = moved || point.x != start.x || point.y != start.y;
        check(i == first ? FT_Stroker_BeginSubPath(made, &point, closed ? 0 : 1)
                         : FT_Stroker_LineTo(made, &point));
      }
      if (moved) {
        check(FT_Stroker_EndSubPath(made));
        stroked.append(outline_of(made), bounds.low, {1 / units, 1 / units});
        check_points(std::ssize(stroked.points()));
      }
      if (end == line.size()) break;
    }
  }
  return stroked;
}

// Wound the same way, the two fill as one shape.
Path united(const Path& first, const Path& second) {
  constexpr double kDetail = 8;
  Path both;
  for (const Path* path : {&first, &second}) {
    std::vector<Polyline> outlines = path->flatten({kDetail, kDetail}, {});
    double area = 0;
    for (const Polyline& outline : outlines) {
      for (size_t i = 1; i < outline.size(); ++i) {
        area += (outline[i - 1].x - outline[i].x) * (outline[i - 1].y + outline[i].y);
      }
    }
    for (Polyline& outline : outlines) {
      if (area < 0) std::reverse(outline.begin(), outline.end());
      both.append(Path::through(outline, true), {}, {1 / kDetail, 1 / kDetail});
    }
  }
  return both;
}

}  // namespace parallax
