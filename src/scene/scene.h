#pragma once

#include <array>
#include <memory>

#include "base/blend.h"
#include "base/frame_rate.h"
#include "base/time.h"
#include "scene/content.h"
#include "scene/effect_spec.h"
#include "scene/sound.h"

// A scene as read and checked. docs/scene.md says what each key means.
namespace parallax {

enum class Filter { kSmooth, kLinear, kPixel, kNearest };
inline bool keeps_texels_crisp(Filter filter) {
  return filter == Filter::kPixel || filter == Filter::kNearest;
}
enum class Fit { kNone, kHeight, kWidth, kCover };
using Axes = std::array<bool, 2>;

// Rows of a layer that scroll at their own factor, which ramps from the first row to the last.
struct ScrollBand {
  double from = 0;
  double to = 0;
  double first_factor = 1;
  double last_factor = 1;
};

struct Gain {
  std::array<double, 3> channels{1, 1, 1};

  double& operator[](int channel) { return channels[channel]; }
  bool operator==(const Gain&) const = default;
};

struct Mix {
  Animated<Color> color;
  Animated<double> amount = 0;
};

struct Layer {
  Content content;
  std::string name;
  SourceLocation location;

  // In the scene's time. The layer shows only while its groups do, too.
  double from = 0;
  double until = INFINITY;
  double fade_in = 0;
  double fade_out = 0;

  // Includes the factors of the groups that the layer is in.
  Vec2 factor{1, 1};
  bool screen_space = false;
  Animated<Vec2> position;
  Animated<Vec2> scale = Vec2{1, 1};
  Animated<double> rotation = 0;
  Vec2 pivot{0.5, 0.5};
  Animated<Vec2> drift;
  Fit fit = Fit::kNone;
  std::optional<Vec2> align;
  Axes flip{};

  Axes repeat{};
  bool mirror = false;
  std::array<std::optional<double>, 2> period;
  std::vector<ScrollBand> bands;

  Filter filter = Filter::kSmooth;
  bool pixelate = false;
  bool snap = false;
  double alpha_cutoff = 0;
  double blur = 0;

  bool visible = true;
  Animated<double> opacity = 1;
  Blend blend = Blend::kNormal;
  Animated<Gain> gain;
  Mix mix;
  bool in_atmosphere = true;
  std::vector<EffectSpec> effects;

  // The time that its keys, waves, sprites and video go by.
  double own_time(double scene_time) const { return time_since(from, scene_time); }
  // How far it has faded in at a time of the scene: 0 when it does not show, and 1 between its fades.
  double presence(double time) const {
    if (time + kSameTime < from && from != 0) return 0;
    if (time + kSameTime >= until) return 0;
    const auto faded = [](double elapsed, double fade) { return fade > 0 ? elapsed / fade : 1; };
    return std::clamp(std::min(faded(time - from, fade_in), faded(until - time, fade_out)), 0.0, 1.0);
  }

  // For messages: `layer "hills"`, or `the layer` when it has no name.
  std::string title() const { return name.empty() ? "the layer" : "layer \"" + name + "\""; }
};

struct Scatter {
  struct Item {
    Content content;
    double weight = 1;
    SourceLocation location;
  };

  std::vector<Item> items;
  int64_t count = 0;
  uint64_t seed = 0;
  Rect area;
  // Copies stand on this skyline, and up to `sink` below it.
  std::optional<Ridge> ridge;
  double sink = 0;
  // The point of an item's box, in fractions, that goes on its spot.
  Vec2 pivot{0.5, 0.5};
  // Each is a range, as (least, most).
  Vec2 scale{1, 1};
  Vec2 stretch{1, 1};
  Vec2 opacity{1, 1};
  std::vector<Color> tints{kWhite};
  bool flip = false;
};

struct Camera {
  struct Follow {
    std::string layer;
    // 0 follows without lag.
    double smoothing = 0;
    SourceLocation location;
  };
  struct Shake {
    Animated<Vec2> amplitude;
    double frequency = 8;
    uint64_t seed = 0;
  };

  Animated<Vec2> position;
  Animated<Vec2> velocity;
  Animated<double> zoom = 1;
  Animated<double> dolly = 0;
  Animated<double> rotation = 0;
  Animated<Vec2> anchor = Vec2{0.5, 0.5};
  std::optional<Follow> follow;
  std::optional<Rect> limits;
  std::optional<Shake> shake;
  SourceLocation location;
};

struct Scene;

struct Transition {
  enum class Kind { kCut, kFade, kDip, kWipe, kSlide, kIris };
  Kind kind = Kind::kCut;
  double duration = 0;
  Color color;
  // The way that a wipe's edge or a slide travels.
  Vec2 direction{-1, 0};
  Vec2 centre{0.5, 0.5};
};

struct Shot {
  std::shared_ptr<const Scene> scene;
  std::string name;
  // When the shot, with the transition into it, begins in the trailer.
  double at = 0;
  double start = 0;
  double duration = 0;
  Transition transition;
};

struct Scene {
  Size size{1920, 1080};
  FrameRate rate;
  double duration = 0;
  Animated<Color> background;
  Camera camera;
  std::vector<Layer> layers;
  // Its amount is the density.
  Mix atmosphere;
  std::vector<EffectSpec> effects;
  bool loop = false;
  // The length of one lap of a looping scene. It is less than `duration` if the loop is repeated.
  double loop_duration = 0;
  // Above 0, a layer that cannot close its loop at nearly its own speed is faded into itself for so long.
  double loop_crossfade = 0;
  double shutter_angle = 0;
  std::vector<Shot> shots;
  std::vector<Sound> audio;
  // In LUFS.
  std::optional<double> loudness;

  // The scene, shots and all, in frames of these shapes. Null if nothing in it has keys for them.
  std::shared_ptr<const Scene> portrait;
  std::shared_ptr<const Scene> square;

  SourceLocation location;
  // The JSON files that went into the scene, its own first.
  std::vector<fs::path> sources;

  int64_t frame_count() const { return rate.count_in(duration); }
  // The lap of a looping scene that is shown at this rate: a whole number of frames.
  std::optional<double> lap_at(FrameRate shown) const {
    if (!loop) return std::nullopt;
    return shown.time_of(std::max<int64_t>(shown.count_in(loop_duration), 1));
  }
};

}  // namespace parallax
