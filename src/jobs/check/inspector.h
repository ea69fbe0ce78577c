#pragma once

#include <span>

#include "jobs/check/finding.h"
#include "layout/pose.h"
#include "render/layer_probe.h"

namespace parallax {

// A frame of the whole scene, as one of its prepared scenes sees it.
struct Instant {
  int64_t frame = 0;
  // Its time is the prepared scene's own.
  CameraPose camera;
};

// A scene's or a shot's own layers, over the frames in which they show: what the rules ask questions of.
class Inspector {
 public:
  // A layer, where it is in one frame.
  struct Sighting {
    const Instant* instant = nullptr;
    Placement placement;
  };

  // `complete` says that the instants are all there are, so what is not seen in them is never seen.
  Inspector(const PreparedScene& scene, std::vector<Instant> instants, bool complete, PageCache& pages);

  const PreparedScene& scene() const { return scene_; }
  bool complete() const { return complete_; }
  // The layers that are shown and are not groups, back to front.
  const std::vector<const PreparedLayer*>& drawn() const { return drawn_; }
  Rect frame() const { return Box::of(scene_.settings().size).rect(); }

  // The frames in which the layer has a size and some opacity, in view or not.
  std::vector<Sighting> sightings(const PreparedLayer& layer, std::optional<Scroll> band = {}) const;
  // The part of a layer that the frame shows, in its own pixels.
  Rect seen(const Placement& placement) const;

  LayerProbe draw(const Instant& instant, const LayerFilter& only) const;
  // Whether the first layer is drawn over the second in a way that can hide it.
  bool can_hide(const PreparedLayer& front, const PreparedLayer& back) const;

  // `what` follows the layer's name in the message.
  Finding finding(const char* kind, const PreparedLayer& layer, const std::string& what) const;
  Finding finding_at(const Instant& instant, const char* kind, const PreparedLayer& layer,
                     const std::string& what, const std::string& mend) const;

 private:
  const PreparedScene& scene_;
  std::vector<Instant> instants_;
  bool complete_;
  PageCache& pages_;
  std::vector<const PreparedLayer*> drawn_;
  std::map<const PreparedLayer*, size_t> order_;
};

// The outermost group of a layer in the world, or null. Such a group may be a game's level: a place with
// ends of its own, of which one camera sees only a part.
const PreparedLayer* level_of(const PreparedLayer& layer);

// Where `test` first holds among `count` things, if it holds at one of `tries` places spread over them.
std::optional<size_t> first_where(size_t count, size_t tries, const std::function<bool(size_t)>& test);

// The filled shapes of a layer that `keep` picks, as parts of their own.
std::vector<Part> shapes_where(const Shapes& shapes, const std::function<bool(const Path&)>& keep);

}  // namespace parallax
