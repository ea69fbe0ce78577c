#pragma once

#include "base/problems.h"
#include "paint/painter.h"

namespace parallax {

class SceneAssets;

// Ways of looking at a scene that help to find mistakes. Layers are picked by name.
struct Views {
  // If any are given, only these layers are drawn.
  std::vector<std::string> solo;
  std::vector<std::string> hide;
  // Every factor is 1.
  bool flat = false;
  bool tile_edges = false;
};

// A layer, ready to be placed and drawn.
struct PreparedLayer {
  const Layer* spec = nullptr;
  const PreparedLayer* parent = nullptr;
  std::vector<PreparedLayer> children;
  // Empty for a group.
  Painter painter;
  // The content's box at time 0, and the part of it that has anything in it.
  Rect box;
  Rect bounds;

  bool shown = true;
  Vec2 factor;
  std::vector<ScrollBand> bands;
  // Output pixels to each of the layer's own, once every animation has ended.
  Vec2 resting_scale{1, 1};
  // In a view narrower than the design, the layers that stay in frame as one with it; see titles.h.
  std::shared_ptr<const std::vector<const PreparedLayer*>> title;
  // The speed that closes a loop, in the layer's own pixels per second; a band has its own in x.
  Vec2 nudge;
  std::vector<double> band_nudges;
};

// Something that keeps a loop from closing.
struct LoopFault {
  // Null if it is the scene's own.
  const Layer* layer = nullptr;
  std::string message;
};

// A scene made ready for one output size and rate. It never changes, so any thread may plan frames from it.
class PreparedScene {
 public:
  struct Settings {
    Size size;
    FrameRate rate;
    Views views;
    // For loading art.
    int threads = 1;
    // A loop that cannot close is then listed in loop_faults, not refused.
    bool allow_open_loop = false;
  };

  // Loads every file. Throws one Error that has a line for every mistake found.
  PreparedScene(const std::shared_ptr<const Scene>& scene, const Settings& settings, Assets& assets);
  // For a shot.
  PreparedScene(std::shared_ptr<const Scene> scene, const Settings& settings, SceneAssets& preparation);
  PreparedScene(const PreparedScene&) = delete;
  PreparedScene& operator=(const PreparedScene&) = delete;

  const Scene& spec() const { return *spec_; }
  const Settings& settings() const { return settings_; }
  // Output pixels to a design pixel, and the part of the design that the output shows.
  double scale() const { return scale_; }
  const Rect& view() const { return view_; }
  // The exact length of a looping scene.
  std::optional<double> loop() const { return loop_; }

  const std::vector<PreparedLayer>& layers() const { return layers_; }
  // Every layer, each group before its layers.
  const std::vector<const PreparedLayer*>& all_layers() const { return all_layers_; }
  // Fails at `location` unless exactly one layer has the name.
  const PreparedLayer& layer_named(const std::string& name, const SourceLocation& location) const;
  const PreparedLayer* followed() const { return followed_; }
  // One for each of the scene's shots.
  const std::vector<std::unique_ptr<const PreparedScene>>& shots() const { return shots_; }

  // What was changed to close loops.
  const std::vector<std::string>& notes() const { return notes_; }
  const std::vector<LoopFault>& loop_faults() const { return loop_faults_; }

 private:
  void add_layers(const std::vector<Layer>& specs, PreparedLayer* parent, bool soloed,
                  std::vector<PreparedLayer*>& all);
  void load_art(const std::vector<PreparedLayer*>& layers, SceneAssets& preparation,
                Problems& problems) const;
  void resolve_names(Problems& problems);

  std::shared_ptr<const Scene> spec_;
  Settings settings_;
  double scale_ = 1;
  Rect view_;
  std::optional<double> loop_;
  std::vector<PreparedLayer> layers_;
  std::vector<const PreparedLayer*> all_layers_;
  std::multimap<std::string_view, const PreparedLayer*> named_;
  const PreparedLayer* followed_ = nullptr;
  std::vector<std::unique_ptr<const PreparedScene>> shots_;
  std::vector<std::string> notes_;
  std::vector<LoopFault> loop_faults_;
};

// Fails if a view names a layer that neither the scene nor its shots have.
void check_view_names(const Scene& scene, const Views& views);

}  // namespace parallax
