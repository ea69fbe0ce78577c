#include "paint/figures.h"

#include "base/os/interrupt.h"
#include "paint/outline.h"
#include "paint/painters.h"
#include "paint/shading.h"
#include "paint/shared_edges.h"

namespace parallax {
namespace {

struct Shaded {
  Path path;
  Rect bounds;
  Shading shading;
  bool abuts = false;
};

void scan(const Shaded& figure, const Canvas& canvas, const CoverageTaker& take) {
  const Box box = canvas.texels_under(figure.bounds);
  if (box.empty()) return;
  stop_if_interrupted();
  const Path path = figure.path.near(canvas.window().grown(Vec2{2, 2} / magnitudes(canvas.scale)));
  scan_outlines(path.flatten(canvas.scale, canvas.offset), box, take);
}

// Two figures that each cover half of a texel cover all of it, but laid one over the other they would leave a
// quarter open. So a figure that abuts others is painted with its share of what the later ones leave.
class Joins {
 public:
  Joins(const std::vector<Shaded>& figures, const Canvas& canvas) {
    if (canvas.tint.premultiplied()[3] < 255) return;
    for (const Shaded& figure : figures) {
      if (figure.abuts) box_ = hull(box_, canvas.texels_under(figure.bounds));
    }
    if (box_.empty()) return;
    to_come_.resize(static_cast<size_t>(box_.x.size()) * box_.y.size());
    for (const Shaded& figure : figures) {
      if (!figure.abuts) continue;
      scan(figure, canvas, [&](int y, std::span<const CoveredRun> runs) {
        for (const CoveredRun& run : runs) {
          for (int x = run.x.begin; x < run.x.end; ++x) to_come(x, y) += run.coverage;
        }
      });
    }
  }

  // The runs to paint in place of those of the next figure that abuts.
  std::span<const CoveredRun> closed(int y, std::span<const CoveredRun> runs) {
    // Coverages are rounded, so those that fill a texel may add up to a little less.
    constexpr int kNearlyAll = 250;
    if (box_.empty()) return runs;
    runs_.clear();
    for (const CoveredRun& run : runs) {
      for (int x = run.x.begin; x < run.x.end; ++x) {
        const int later = to_come(x, y) -= run.coverage;
        const bool filled = later > 0 && later + run.coverage >= kNearlyAll;
        const int coverage = filled ? 255 : run.coverage * 255 / (255 - later);
        if (x > run.x.begin && runs_.back().coverage == coverage) {
          ++runs_.back().x.end;
        } else {
          runs_.push_back({{x, x + 1}, coverage});
        }
      }
    }
    return runs_;
  }

 private:
  int& to_come(int x, int y) {
    return to_come_[static_cast<size_t>(y - box_.y.begin) * box_.x.size() + (x - box_.x.begin)];
  }

  Box box_;
  // For each texel, the coverage of the figures that are not yet painted.
  std::vector<int> to_come_;
  std::vector<CoveredRun> runs_;
};

class FigurePicture final : public Picture {
 public:
  explicit FigurePicture(std::vector<Shaded> figures)
      : Picture(traits_of(figures)), figures_(std::move(figures)) {}

  void paint(const Canvas& canvas) const override {
    Joins joins(figures_, canvas);
    for (const Shaded& figure : figures_) {
      const Box box = canvas.texels_under(figure.bounds);
      if (!box.empty()) paint_figure(figure, box, canvas, joins);
    }
  }

  void measure(const Canvas& canvas, Load& load) const override {
    load.add_points(std::ssize(figures_));
    for (const Shaded& figure : figures_) {
      const Box box = canvas.texels_under(figure.bounds);
      if (box.empty()) continue;
      load.add_pixels(box);
      load.add_points(std::ssize(figure.path.points()));
    }
  }

 private:
  static Traits traits_of(const std::vector<Shaded>& figures) {
    Traits traits;
    for (const Shaded& figure : figures) {
      traits.key = key_of(traits.key, bytes_of(figure.path.verbs()), bytes_of(figure.path.points()),
                          figure.shading.key(), figure.abuts);
      traits.bounds = traits.bounds.including(figure.bounds);
      traits.points += std::ssize(figure.path.points());
      traits.dithered = traits.dithered || figure.shading.dithered();
    }
    return traits;
  }

  static void paint_figure(const Shaded& figure, Box box, const Canvas& canvas, Joins& joins) {
    const Shading& shading = figure.shading;
    thread_local ScratchImage scratch;
    const View<Pixel> row = scratch.view({box.x.size(), 1});
    // A plain colour has one texel for each coverage, worked out when it is first needed.
    std::array<Pixel, 256> plain{};
    const auto paint_row = [&](int y, std::span<const CoveredRun> runs) {
      if (figure.abuts) runs = joins.closed(y, runs);
      const Span all{runs.front().x.begin, runs.back().x.end};
      std::fill_n(row.pixels, all.size(), Pixel{});
      for (const CoveredRun& run : runs) {
        const int coverage = canvas.antialias ? run.coverage : run.coverage >= 128 ? 255 : 0;
        Pixel* to = row.pixels + (run.x.begin - all.begin);
        if (shading.plain()) {
          if (plain[coverage].a == 0) shading.shade(canvas, y, {0, 1}, coverage, &plain[coverage]);
          std::fill_n(to, run.x.size(), plain[coverage]);
        } else {
          shading.shade(canvas, y, run.x, coverage, to);
        }
      }
      blend(row, canvas.texels.part({all, {y, y + 1}}), Blend::kNormal);
    };
    scan(figure, canvas, paint_row);
  }

  std::vector<Shaded> figures_;
};

// A part, and the fill that gives it its colours if they change.
struct Plate {
  Part part;
  std::shared_ptr<const Fill> changing;
};

}  // namespace

Painter figure_painter(std::vector<Figure> figures, std::optional<Rect> box) {
  std::vector<Plate> plates;
  std::vector<Shaded> still;
  double still_blur = 0;
  const auto finish_still = [&] {
    if (!still.empty()) {
      plates.push_back({{std::make_shared<FigurePicture>(std::exchange(still, {})), {}, still_blur}});
    }
  };
  Rect extent;
  int64_t points = 0;
  for (Figure& figure : figures) {
    const int copies = figure.fill.constant() ? 1 : Shading::intervals(figure.fill);
    check_points(points += copies * std::ssize(figure.path.points()));
    const Rect bounds = figure.path.bounds();
    if (bounds.empty()) continue;
    extent = extent.including(bounds);
    const Rect across = figure.gradient_box.value_or(bounds);
    if (!figure.fill.constant() || figure.blur != still_blur) finish_still();
    still_blur = figure.blur;
    if (figure.fill.constant()) {
      still.push_back({std::move(figure.path), bounds, Shading(figure.fill, across), figure.abuts});
      continue;
    }
    const auto fill = std::make_shared<const Fill>(figure.fill);
    for (int i = 0; i < copies; ++i) {
      std::vector<Shaded> grey{{figure.path, bounds, Shading::grey_interval(figure.fill, across, i)}};
      Part part{std::make_shared<FigurePicture>(std::move(grey)), {}, figure.blur};
      if (figure.fill.stops.size() > 1) part.interval = i;
      plates.push_back({std::move(part), fill});
    }
  }
  finish_still();
  return [plates = std::move(plates), box = box.value_or(extent)](const Moment& moment) {
    Appearance appearance{box};
    for (const Plate& plate : plates) {
      Part& part = appearance.parts.emplace_back(plate.part);
      if (plate.changing) {
        part.colors = Shading::interval_colors(*plate.changing, part.interval.value_or(0), moment.time);
      }
    }
    return appearance;
  };
}

Painter painter_for(const Flood& flood, const PaintContext& context) {
  return figure_painter({{Path::rectangle(Rect().grown({kEndless, kEndless})), flood.fill, context.view}},
                        context.view);
}

Painter painter_for(const Shapes& shapes, const PaintContext&) {
  std::vector<Figure> figures;
  int64_t points = 0;
  for (const Shape& shape : shapes) {
    figures.push_back(
        {shape.width > 0 ? stroke(shape.path, shape.width, shape.round_ends) : shape.path, shape.fill});
    check_points(points += std::ssize(figures.back().path.points()));
  }
  std::vector<Figure*> opaque;
  std::vector<const Path*> paths;
  for (Figure& figure : figures) {
    if (!figure.fill.constant() || !Shading(figure.fill, {}).opaque()) continue;
    opaque.push_back(&figure);
    paths.push_back(&figure.path);
  }
  const std::vector<bool> shares = find_shared_edges(paths);
  for (size_t i = 0; i < opaque.size(); ++i) opaque[i]->abuts = shares[i];
  return figure_painter(std::move(figures));
}

}  // namespace parallax
