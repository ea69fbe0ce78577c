#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/problems.h"
#include "layout/viewport.h"
#include "paint/painter.h"

namespace parallax {

struct Title;

// A layer, ready to be placed and drawn.
struct PreparedLayer {
  const Layer* spec = nullptr;
  const PreparedLayer* parent = nullptr;
  std::vector<PreparedLayer> children;
  // Empty for a group.
  Painter painter;
  // The content's box at time 0, and the part of it that has anything in it.
  // A stack has a box too, and so does a group in a stack.
  Rect box;
  Rect bounds;
  // In a stack: its part of the stack's box, and where it lies in that, in place of its `align` in the frame.
  struct Slot {
    Rect area;
    Vec2 align;
  };
  std::optional<Slot> slot;

  bool shown = true;
  Vec2 factor;
  std::vector<ScrollBand> bands;
  // Output pixels to each of the layer's own, once every animation has ended.
  Vec2 resting_scale{1, 1};
  // In a view narrower than the design, the layers that stay in frame as one with it; see title.h.
  std::shared_ptr<const Title> title;
  // The speed that closes a loop, in the layer's own pixels per second; a band has its own in x.
  Vec2 nudge;
  std::vector<double> band_nudges;
  // How far the layer and the camera go in a lap, if the layer closes its loop by a cross-fade instead.
  struct Lap {
    Vec2 layer;
    Vec2 camera;
  };
  std::optional<Lap> crossfade;
};

// Sets the layer's painter, box and bounds. Gives the points of the outlines that it now holds.
int64_t load_content(PreparedLayer& layer, const PaintContext& context);

class SceneAssets;

// A scene's own layers, with their art loaded. They point at each other, so the tree is never copied.
class LayerTree {
 public:
  // What cannot be loaded, and names that name no layer, are added to `problems`.
  LayerTree(const Viewport& viewport, SceneAssets& assets, Problems& problems);
  LayerTree(const LayerTree&) = delete;
  LayerTree& operator=(const LayerTree&) = delete;

  const std::vector<PreparedLayer>& roots() const { return roots_; }
  // Every layer, each group before its layers.
  std::span<const PreparedLayer* const> all() const { return {all_.data(), all_.size()}; }
  std::span<PreparedLayer* const> all() { return all_; }
  // Fails at `location` unless exactly one layer has the name.
  const PreparedLayer& named(const std::string& name, const SourceLocation& location) const;
  // The layer that the camera follows, or null.
  const PreparedLayer* followed() const { return followed_; }

 private:
  void add(const std::vector<Layer>& specs, PreparedLayer* parent, const Views& views, bool soloed);
  void resolve_names(const Scene& scene, Problems& problems);

  std::vector<PreparedLayer> roots_;
  std::vector<PreparedLayer*> all_;
  std::multimap<std::string_view, const PreparedLayer*> named_;
  const PreparedLayer* followed_ = nullptr;
};

// Fails if a view names a layer that neither the scene nor its shots have.
void check_view_names(const Scene& scene, const Views& views);

}  // namespace parallax
