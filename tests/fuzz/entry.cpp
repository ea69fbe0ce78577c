#include <random>

#include "fuzz/fuzz.h"
#include "jobs/loaded_scene.h"

namespace parallax {

void draw_scene(const fs::path& path, const std::string& json) {
  RunContext context(1);
  const LoadedScene loaded(read_scene(std::make_shared<const SourceFile>(SourceFile{path, json})),
                           {.size = Size{40, 22}}, context);
  const SceneFrames source = loaded.frames({0, loaded.spec().frame_count() / 2});
  source.motion(1);
  draw_frame(source, 1);
}

}  // namespace parallax

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    parallax::fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const parallax::Error&) {
    return 0;
  }
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

// Changing bytes mostly breaks the syntax, so most changes here swap a number for an awkward one, or give a
// layer another key.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  constexpr std::array kNumbers = {"0",      "1",   "2",    "-1",   "0.5",   "0.001",      "1e-9",
                                   "1e-300", "17",  "255",  "1000", "1025",  "10000",      "65535",
                                   "1e6",    "1e8", "-1e8", "1e12", "-1e12", "2147483647", "4294967295"};
  constexpr std::array kKeys = {R"("repeat": "xy")",
                                R"("repeat": "y")",
                                R"("mirror": true)",
                                R"("period": [3, 5])",
                                R"("scale": [1, 2])",
                                R"("position": [1, 2])",
                                R"("drift": [7, 9])",
                                R"("rotation": 5)",
                                R"("blur": 2)",
                                R"("pixelate": true)",
                                R"("snap": true)",
                                R"("flip": "xy")",
                                R"("fit": "cover")",
                                R"("align": [1, 1])",
                                R"("filter": "nearest")",
                                R"("factor": [2, 3])",
                                R"("bands": [{"from": 1, "to": 9, "factor": [1, 2]}])",
                                R"("motion_blur": 180)",
                                R"("loop": true)",
                                R"("camera": {"zoom": 2, "rotation": 3, "dolly": 0.1, "velocity": [4, 5]})"};
  std::minstd_rand engine(seed);
  std::string text(reinterpret_cast<const char*>(data), size);
  const auto choice = engine() % 4;
  const size_t at = text.find_first_of(choice == 1 ? "{" : "0123456789", engine() % (size + 1));
  if (choice == 0 || at == std::string::npos) return LLVMFuzzerMutate(data, size, most);
  if (choice == 1) {
    text.insert(at + 1, std::string(kKeys[engine() % kKeys.size()]) + ", ");
  } else {
    const size_t first = text.find_last_not_of("0123456789.-", at) + 1;
    text.replace(first, text.find_first_not_of("0123456789.e-", at) - first,
                 kNumbers[engine() % kNumbers.size()]);
  }
  return text.copy(reinterpret_cast<char*>(data), most);
}
