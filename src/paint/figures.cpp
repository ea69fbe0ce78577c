#include "paint/figures.h"

#include "base/os/interrupt.h"
#include "paint/outline.h"
#include "paint/painters.h"
#include "paint/shading.h"

namespace parallax {
namespace {

struct Shaded {
  Path path;
  Rect bounds;
  Shading shading;
};

class FigurePicture final : public Picture {
 public:
  explicit FigurePicture(std::vector<Shaded> figures)
      : Picture(traits_of(figures)), figures_(std::move(figures)) {}

  void paint(const Canvas& canvas) const override {
    for (const Shaded& figure : figures_) {
      const Box box = canvas.texels_under(figure.bounds);
      if (!box.empty()) paint_figure(figure, box, canvas);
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
                          figure.shading.key());
      traits.bounds = traits.bounds.including(figure.bounds);
      traits.points += std::ssize(figure.path.points());
      traits.dithered = traits.dithered || figure.shading.dithered();
    }
    return traits;
  }

  static void paint_figure(const Shaded& figure, Box box, const Canvas& canvas) {
    const Shading& shading = figure.shading;
    stop_if_interrupted();
    const Path path = figure.path.near(canvas.window().grown(Vec2{2, 2} / magnitudes(canvas.scale)));
    thread_local ScratchImage scratch;
    const View<Pixel> row = scratch.view({box.x.size(), 1});
    // A plain colour has one texel for each coverage, worked out when it is first needed.
    std::array<Pixel, 256> plain{};
    const auto paint_row = [&](int y, std::span<const CoveredRun> runs) {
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
    scan_outlines(path.flatten(canvas.scale, canvas.offset), box, paint_row);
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
    const int copies = figure.fill.constant() ? 1 : Shading::stretches(figure.fill);
    check_points(points += copies * std::ssize(figure.path.points()));
    const Rect bounds = figure.path.bounds();
    if (bounds.empty()) continue;
    extent = extent.including(bounds);
    const Rect across = figure.gradient_box.value_or(bounds);
    if (!figure.fill.constant() || figure.blur != still_blur) finish_still();
    still_blur = figure.blur;
    if (figure.fill.constant()) {
      still.push_back({std::move(figure.path), bounds, Shading(figure.fill, across)});
      continue;
    }
    const auto fill = std::make_shared<const Fill>(figure.fill);
    for (int i = 0; i < copies; ++i) {
      std::vector<Shaded> grey{{figure.path, bounds, Shading::grey_stretch(figure.fill, across, i)}};
      Part part{std::make_shared<FigurePicture>(std::move(grey)), {}, figure.blur};
      if (figure.fill.stops.size() > 1) part.stretch = i;
      plates.push_back({std::move(part), fill});
    }
  }
  finish_still();
  return [plates = std::move(plates), box = box.value_or(extent)](const Moment& moment) {
    Appearance appearance{box};
    for (const Plate& plate : plates) {
      Part& part = appearance.parts.emplace_back(plate.part);
      if (plate.changing) {
        part.colors = Shading::stretch_colors(*plate.changing, part.stretch.value_or(0), moment.time);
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
  return figure_painter(std::move(figures));
}

}  // namespace parallax
