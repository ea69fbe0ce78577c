#include "jobs/inputs.h"

#include <sys/stat.h>

#include <set>

#include "media/clip/clip_file.h"
#include "media/output/output.h"
#include "paint/text/font_list.h"

namespace parallax {
namespace {

// Has a case for every kind of content, so that a new kind cannot be forgotten.
class InputFinder {
 public:
  std::vector<fs::path> files;
  std::set<fs::path> images;

  void add(const Scene& scene) {
    for (const fs::path& source : scene.sources) add(source);
    for (const Layer& layer : scene.layers) std::visit(*this, layer.content);
    for (const Sound& sound : scene.audio) {
      for (const FileName& file : sound.files) add(file.path);
    }
    for (const Shot& shot : scene.shots) add(*shot.scene);
    for (const auto& shaped : {scene.portrait, scene.square}) {
      if (shaped) add(*shaped);
    }
  }

  void operator()(const Flood&) {}
  void operator()(const Shapes&) {}
  void operator()(const Ridge&) {}
  void operator()(const ImageFile& image) { add_image(image.file.path); }
  void operator()(const Video& video) {
    if (!video.rate) return add(video.file.path);
    for (const fs::path& frame : sequence_files(video.file.path)) add(frame);
  }
  void operator()(const Sprite& sprite) { add_image(sprite.image.path); }
  void operator()(const Tilemap& map) { add_image(map.image.path); }
  void operator()(const Text& text) {
    if (text.subtitles && !text.subtitles->path.empty()) add(text.subtitles->path);
    for (const fs::path& file : font_files(text)) add(file);
  }
  void operator()(const std::shared_ptr<const Scatter>& scatter) {
    for (const Scatter::Item& item : scatter->items) std::visit(*this, item.content);
  }
  void operator()(const LayerGroup& group) {
    for (const Layer& layer : group.layers) std::visit(*this, layer.content);
  }

 private:
  void add(const fs::path& file) {
    if (seen_.insert(file).second) files.push_back(file);
  }

  void add_image(const fs::path& file) {
    add(file);
    images.insert(file);
  }

  std::set<fs::path> seen_;
};

std::optional<std::pair<uint64_t, uint64_t>> identity_of(const fs::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

}  // namespace

std::vector<fs::path> inputs_of(const Scene& scene) {
  InputFinder finder;
  finder.add(scene);
  return std::move(finder.files);
}

std::vector<fs::path> images_of(const Scene& scene) {
  InputFinder finder;
  finder.add(scene);
  return {finder.images.begin(), finder.images.end()};
}

fs::path resolved(const fs::path& output) {
  fs::path folder;
  for (const fs::path& step : fs::absolute(output).parent_path()) {
    std::error_code error;
    const fs::path real = fs::canonical(folder / step, error);
    folder = !error ? real : step == ".." ? folder.parent_path() : step == "." ? folder : folder / step;
  }
  return folder / output.filename();
}

void InputGuard::protect(const std::vector<fs::path>& files, const std::string& reader) {
  for (const fs::path& file : files) {
    if (const auto identity = identity_of(file)) readers_.try_emplace(*identity, reader);
  }
}

void InputGuard::check(const fs::path& output) const {
  if (output == "-") return;
  const fs::path location = resolved(output);
  std::vector<fs::path> files = existing_files(location, frame_index_);
  // Only a render takes "%d.png" for a sequence.
  files.push_back(location);
  for (const fs::path& file : files) {
    const auto identity = identity_of(file);
    if (!identity || !readers_.contains(*identity)) continue;
    fail("{}: {} reads this file, so it cannot be the output; choose another name",
         (output.parent_path() / file.filename()).string(), readers_.at(*identity));
  }
}

}  // namespace parallax
