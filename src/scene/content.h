#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/frame_rate.h"
#include "base/path.h"
#include "base/source_location.h"
#include "scene/curve.h"

// What a layer shows, as the scene describes it. Lengths are in the layer's own pixels.
namespace parallax {

// A file that a scene names, and where it does so.
struct FileName {
  fs::path path;
  SourceLocation location;
};

struct ArtFile : FileName {
  // A bitmap's texels of this colour are clear.
  std::optional<Color> color_key;
};

// One colour, or a gradient across some box.
struct Fill {
  struct Stop {
    double at = 0;
    Animated<Color> color;
    Animated<double> opacity = 1;
  };

  static Fill solid(const Animated<Color>& color) { return {{{0, color}}}; }
  bool constant() const {
    return std::all_of(stops.begin(), stops.end(),
                       [](const Stop& s) { return s.color.constant() && s.opacity.constant(); });
  }

  std::vector<Stop> stops;
  // As in CSS: 180 runs top to bottom, 90 left to right.
  double angle = 180;
  // The rows at which a vertical gradient starts and ends, in place of the box's top and bottom.
  std::optional<double> from;
  std::optional<double> to;
  bool radial = false;
  Vec2 centre{0.5, 0.5};
  std::optional<Vec2> radius;
  // The position along the gradient is raised to this power.
  double curve = 1;
  // Flat bands; 0 for a smooth gradient.
  int steps = 0;
};

// `color`, `gradient` and `haze`: a fill without edges.
struct Flood {
  Fill fill;
};

struct Shape {
  Path path;
  // Above 0, the path is drawn as a line of this width instead of filled.
  double width = 0;
  bool round_ends = false;
  Fill fill;
};
using Shapes = std::vector<Shape>;

struct ImageFile {
  ArtFile file;
  std::optional<Rect> crop;
};

// A video, an animated image or a sequence of images. At a time t it shows the frame that is on screen at
// start + speed × t.
struct Video {
  ArtFile file;
  // Only for a sequence, whose path is a pattern such as frames/%04d.png.
  std::optional<FrameRate> rate;
  std::optional<Rect> crop;
  double start = 0;
  double speed = 1;
  // Otherwise the last frame holds.
  bool loop = false;
  // Of its own sound.
  Animated<double> gain = 1;
};

// Ground under a skyline that repeats.
struct Ridge {
  enum class Style { kJagged, kSmooth, kBlocks };
  struct Noise {
    uint64_t seed = 0;
    double height = 200;
    int64_t peaks = 4;
    double roughness = 0.45;
    int64_t octaves = 1;
  };

  // How many heights one tile has.
  int64_t count() const { return heights.empty() ? noise.peaks << noise.octaves : std::ssize(heights); }

  // If there are none, the noise makes them.
  std::vector<double> heights;
  Noise noise;
  Style style = Style::kJagged;
  // Of one tile.
  double width = 0;
  // The row that heights are measured up from.
  double base = 0;
  Fill fill;
};

// Frames that play one after another.
struct Playback {
  std::vector<double> durations;
  // Seconds already played at time 0.
  double start = 0;
  bool once = false;
};

// Equal cells of an image, numbered across and then down from 0.
struct SheetGrid {
  Size cell;
  int margin = 0;
  int spacing = 0;
};

struct Sprite {
  // A frame of a packed sheet: its pixels as stored, and where they go in the untrimmed frame.
  struct Cell {
    Box stored;
    bool rotated = false;
    int left = 0;
    int top = 0;
    Size size;
  };

  ArtFile image;
  // Either a packed sheet's cells, in playing order, or a grid and its cell numbers (none: all of them).
  std::vector<Cell> cells;
  std::optional<SheetGrid> grid;
  std::vector<int> frames;
  // With a grid, a single duration serves every frame.
  Playback playback;
};

struct Tilemap {
  // A tile is a cell number with flips. The diagonal flip, which swaps x and y, comes first.
  static constexpr uint32_t kEmpty = 0xffffffff;
  static constexpr uint32_t kFlipX = 1U << 30;
  static constexpr uint32_t kFlipY = 1U << 29;
  static constexpr uint32_t kFlipDiagonal = 1U << 28;
  static constexpr uint32_t kCell = kFlipDiagonal - 1;

  struct Animation {
    std::vector<int> frames;
    Playback playback;
  };

  ArtFile image;
  SheetGrid grid;
  Size size;
  // Row by row.
  std::shared_ptr<const std::vector<uint32_t>> tiles;
  std::map<uint32_t, Animation> animations;
};

// A font's file, or else the name of an installed family.
struct FontName : FileName {
  bool is_family() const { return path.empty(); }

  // As the scene spells it.
  std::string written;
};

// `text` and `subtitles`.
struct Text {
  // A number that text can show.
  struct Readout {
    enum class Kind { kTime, kFrame, kCamera, kOffset };
    Kind kind = Kind::kTime;
    int axis = 0;
    int decimals = 0;
    std::string layer;
    bool operator==(const Readout&) const = default;
  };

  struct Background {
    Fill fill = Fill::solid(Color{0, 0, 0, 160});
    Vec2 padding;
    double radius = 0;
  };

  struct Reveal {
    enum class By { kLetter, kWord, kLine };
    By by = By::kLetter;
    // From the start of one letter, word or line to the start of the next, and what each takes to arrive.
    double stagger = 0;
    double duration = 0.4;
    // Where each comes from.
    Vec2 offset;
    double scale = 1;
  };

  bool shows_numbers() const { return pieces.size() > 1; }
  // Its words or their spacing change, and so does its box.
  bool live() const { return shows_numbers() || subtitles || !letter_spacing.constant(); }

  // Words first and last, and between any two readouts.
  std::vector<std::variant<std::string, Readout>> pieces;
  SourceLocation location;
  // The words come from this file instead. An empty path stands for no subtitles.
  std::optional<FileName> subtitles;
  std::vector<FontName> fonts;
  double weight = 400;
  bool italic = false;
  std::string language;
  double size = 48;
  Fill fill = Fill::solid(kWhite);
  // Where a line sits in the text's box: 0 left, 0.5 centred, 1 right. By default, where its script starts.
  std::optional<double> align;
  // A "box" has both.
  std::optional<double> wrap_width;
  std::optional<double> box_height;
  std::optional<double> line_height;
  Animated<double> letter_spacing;
  double outline_width = 0;
  Fill outline_fill = Fill::solid(Color());
  std::optional<Fill> shadow_fill;
  Vec2 shadow_offset{2, 2};
  double shadow_blur = 0;
  std::optional<Background> background;
  std::optional<Reveal> reveal;
};

struct Scatter;
struct Layer;

struct LayerGroup {
  std::vector<Layer> layers;
  // For a stack: the axis along which its layers follow each other, and the space between them.
  std::optional<int> stack;
  double gap = 0;
};

using Content = std::variant<Flood, ImageFile, Shapes, Ridge, std::shared_ptr<const Scatter>, Sprite, Tilemap,
                             Text, Video, LayerGroup>;

}  // namespace parallax
