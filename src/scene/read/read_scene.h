#pragma once

#include <utility>

#include "scene/read/node.h"
#include "scene/scene.h"

namespace parallax {

// What the command line may change in a scene.
struct Overrides {
  std::optional<FrameRate> rate;
  std::optional<double> duration;
  // Variables' names and values as typed. Each value is read as the type of that variable's default.
  std::vector<std::pair<std::string, std::string>> values;
  // By variable, the file that its value was written in, which paths in it are relative to. By default that
  // is the scene.
  std::map<std::string, fs::path> origins;
  // A looping scene is repeated to this length.
  std::optional<double> repeat_to;
};

// How long a video's file plays, for a shot that gives no duration. It throws an Error if it cannot tell.
using ClipSeconds = std::function<double(const Video&)>;

// Throws one Error that has a line for every mistake found.
Scene read_scene(const std::shared_ptr<const SourceFile>& file, const Overrides& overrides,
                 const ClipSeconds& clip_seconds, ReadState state = {});

// Fails if the scene's duration and rate make no frames, or too many.
void check_length(const Scene& scene);

// A scene's variables and their defaults, without reading the rest of it.
Variables read_defaults(const fs::path& path);

}  // namespace parallax
