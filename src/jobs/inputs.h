#pragma once

#include <map>
#include <vector>

#include "scene/scene.h"

namespace parallax {

class FrameIndex;

// Every file that a scene's picture and sound come from, once each, in the scene's order. None is opened.
std::vector<fs::path> inputs_of(const Scene& scene);

// Those of them that are pictures.
std::vector<fs::path> images_of(const Scene& scene);

// Where an output's name leads once its folders are made: absolute, without links or "..".
fs::path resolved(const fs::path& output);

// Keeps outputs from overwriting inputs, under whatever names or links they go by.
class InputGuard {
 public:
  explicit InputGuard(FrameIndex* frame_index = nullptr) : frame_index_(frame_index) {}

  // `reader` is for the message: "the scene".
  void protect(const std::vector<fs::path>& files, const std::string& reader);
  // Fails if writing the output, a file or a sequence of frames, could replace or remove one of them.
  void check(const fs::path& output) const;

 private:
  FrameIndex* frame_index_;
  // By device and inode.
  std::map<std::pair<uint64_t, uint64_t>, std::string> readers_;
};

}  // namespace parallax
