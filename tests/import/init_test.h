#pragma once

#include <nlohmann/json.hpp>

#include "jobs/check/check.h"
#include "jobs/init.h"
#include "media/image/png_writer.h"
#include "support/scenes.h"

namespace parallax::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class InitTest : public testing::Test {
 protected:
  void draw(const fs::path& name, Size size, const std::function<Rgba(int x, int y)>& pixel) {
    write_png(work / name, image_of(size, pixel));
  }

  // Writes scene.json, and reads it as plain JSON.
  void init(const fs::path& source, std::optional<Size> size = {}) {
    RunContext context(1);
    report = init_scene({work / source, work / "scene.json", size, true}, context);
    scene = nlohmann::json::parse(work.read("scene.json"));
  }

  std::string error_from(const fs::path& source) {
    return error_of([&] { init(source); });
  }

  std::vector<std::string> findings() const {
    RunContext context(1);
    Reporter silent;
    const std::vector<CheckedScene> checked = check({work / "scene.json"}, {}, context, silent);
    std::vector<std::string> messages;
    for (const Finding& finding : checked.front().findings) messages.push_back(finding.message);
    return messages;
  }

  RgbaImage frame(int64_t number = 0) const { return TestScene(scene.dump(), work / ".").frame(number); }

  Workspace work;
  InitReport report;
  nlohmann::json scene;
};

}  // namespace parallax::test
