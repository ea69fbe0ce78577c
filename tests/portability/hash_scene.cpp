// Prints the frames' hashes as a .hashes file has them, using only the renderer's core, once for each
// Highway target that this CPU has. Fails if any target or thread count gives other hashes.
//
//   hash_scene SCENE EVERY
#include "pixel/targets.h"

#include <hwy/targets.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb/stb_image.h>

#include "base/parallel.h"
#include "render/scene_frames.h"
#include "scene/read/read_scene.h"

namespace parallax {
namespace {

class PngAssets final : public Assets {
 public:
  std::shared_ptr<const Art> art(const fs::path& path) override {
    Size size;
    const std::unique_ptr<stbi_uc, void (*)(void*)> levels(
        stbi_load(path.c_str(), &size.width, &size.height, nullptr, 4), stbi_image_free);
    if (!levels) fail("{}: {}", path.string(), stbi_failure_reason());
    const auto bitmap = std::make_shared<RgbaImage>(size);
    std::memcpy(bitmap->row(0), levels.get(), bitmap->area() * sizeof(Rgba));
    return std::make_shared<const Art>(Art{key_of(path.string()), size.vec(), bitmap});
  }
  std::shared_ptr<const std::string> bytes(const fs::path& path) override {
    fail("{}: only PNG files are read", path.string());
  }
};

std::string hashes_of(const fs::path& path, int every, int threads) {
  const auto scene = std::make_shared<const Scene>(read_scene(load_source(path), {}, {}));
  PngAssets assets;
  PageCache cache(threads);
  const PreparedScene prepared(scene, {{480, 270}, scene->rate, {}, threads}, assets);
  std::vector<int64_t> numbers;
  for (int64_t number = 0; number < scene->frame_count(); number += every) numbers.push_back(number);
  const SceneFrames source(prepared, cache, {numbers});
  std::string lines;
  parallel_in_order(threads, source.count(), [&](int64_t i) -> Delivery {
    const RgbaImage frame = draw_frame(source, i);
    const Digest hash = digest_of({reinterpret_cast<const char*>(frame.row(0)), frame.area() * sizeof(Rgba)});
    return [&lines, line = fmt::format("{} {}\n", numbers[i], hash.hex())] { lines += line; };
  });
  return lines;
}

void run(const fs::path& scene, int every) {
  std::string first;
  int threads = 16;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const std::string lines = hashes_of(scene, every, threads);
    if (first.empty()) first = lines;
    if (lines != first) fail("{} on {} threads gives other hashes", hwy::TargetName(target), threads);
    threads = std::max(threads / 3, 1);
  }
  write_file("-", first);
}

}  // namespace
}  // namespace parallax

int main(int argc, char** argv) {
  try {
    if (argc != 3) parallax::fail("usage: hash_scene SCENE EVERY");
    parallax::run(argv[1], std::stoi(argv[2]));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "hash_scene: %s\n", error.what());
    return 2;
  }
}
