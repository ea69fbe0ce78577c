#pragma once

#include <map>
#include <memory>

#include "jobs/check/finding.h"
#include "layout/pose.h"
#include "render/layer_probe.h"

namespace parallax {

// A frame of the whole video, as the scene or one of its shots sees it.
struct FrameSample {
  int64_t number = 0;
  // Its time is the shot's own.
  CameraPose camera;
};

// Where a layer is in one frame.
struct LayerSample {
  const FrameSample* frame = nullptr;
  Placement placement;
};

// A scene's or a shot's own layers, over the frames in which they show: what the rules ask questions of.
class Inspector {
 public:
  // `complete` says that these frames are all there are, so what is not seen in them is never seen. `outer`
  // is that of the scene in which this is a shot.
  Inspector(const PreparedScene& scene, std::vector<FrameSample> frames, bool complete, PageCache& pages,
            const Inspector* outer);

  const PreparedScene& scene() const { return scene_; }
  bool complete() const { return complete_; }
  const std::vector<FrameSample>& frames() const { return frames_; }
  // Whether the other's scene is this one, or a shot somewhere within it.
  bool contains(const Inspector& other) const;
  // The layers that are shown and are not groups, back to front.
  const std::vector<const PreparedLayer*>& drawn() const { return drawn_; }
  Rect viewport() const { return Box::of(scene_.settings().size).rect(); }

  // From 0 to 1, with that of its groups.
  double opacity_of(const PreparedLayer& layer, const FrameSample& frame) const;
  // The first layer that is on then, or null.
  const PreparedLayer* rearmost(const FrameSample& frame) const;
  // The frames in which the layer has a size and some opacity, in view or not.
  std::vector<LayerSample> samples_of(const PreparedLayer& layer, std::optional<Scroll> band = {}) const;
  // The part of a layer that the frame shows, in its own pixels.
  Rect seen(const Placement& placement) const;

  LayerProbe draw(const FrameSample& frame, const LayerFilter& only) const;
  // Whether the first layer is drawn over the second in a way that can hide it.
  bool can_hide(const PreparedLayer& front, const PreparedLayer& back) const;

  // `what` follows the layer's name in the message.
  Finding finding(const char* kind, const PreparedLayer& layer, const std::string& what) const;
  Finding finding_at(const FrameSample& frame, const char* kind, const PreparedLayer& layer,
                     const std::string& what, const std::string& mend) const;

 private:
  const PreparedScene& scene_;
  std::vector<FrameSample> frames_;
  bool complete_;
  PageCache& pages_;
  const Inspector* outer_;
  std::vector<const PreparedLayer*> drawn_;
  std::map<const PreparedLayer*, size_t> order_;
};

// One for the scene and one for each shot, each before those of its own shots, over these frames.
using Inspectors = std::vector<std::unique_ptr<const Inspector>>;
Inspectors inspect(const PreparedScene& scene, const std::vector<int64_t>& frames, bool complete,
                   PageCache& pages, int threads);

// Alpha, of 255, below which a layer barely shows, and from which it hides what is behind it.
constexpr int kFaintAlpha = 48;
constexpr int kCoveringAlpha = 224;

// Whether the frame is between the `from` and `until` of the layer and its groups.
bool is_on(const PreparedLayer& layer, const FrameSample& frame);

// The outermost group of a layer in the world, or null. Such a group may be a game's level: a place with
// ends of its own, of which one camera sees only a part.
const PreparedLayer* level_of(const PreparedLayer& layer);

// Where `test` first holds among `count` things, if it holds at one of `tries` places spread over them.
std::optional<size_t> first_where(size_t count, size_t tries, const std::function<bool(size_t)>& test);

// The filled shapes of a layer that `keep` picks, as parts of their own.
std::vector<Part> shapes_where(const Shapes& shapes, const std::function<bool(const Path&)>& keep);

}  // namespace parallax
