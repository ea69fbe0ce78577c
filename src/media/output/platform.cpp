#include "media/output/platform.h"

#include "base/error.h"
#include "base/text.h"

namespace parallax {
namespace {

constexpr Platform kPlatforms[] = {
    {.name = "youtube", .size = {1920, 1080}, .short_gops = true},
    {.name = "shorts", .size = {1080, 1920}, .short_gops = true, .most_seconds = 180},
    {.name = "square", .size = {1080, 1080}, .short_gops = true},
    {.name = "steam", .size = {1920, 1080}, .fixed_rates = true, .least_video_rate = 5'000'000},
};

}  // namespace

FrameRate Platform::rate_for(FrameRate scene) const {
  if (scene.per_second() > 60) return {60, 1};
  if (!fixed_rates || scene == FrameRate{30000, 1001} || scene == FrameRate{60000, 1001}) return scene;
  return {scene.per_second() > 30 ? 60 : 30, 1};
}

std::vector<std::string> platform_names() {
  std::vector<std::string> names;
  for (const Platform& platform : kPlatforms) names.emplace_back(platform.name);
  return names;
}

const Platform& platform_named(std::string_view name) {
  for (const Platform& platform : kPlatforms) {
    if (platform.name == lower_case(name)) return platform;
  }
  fail("unknown platform \"{}\"; {}", name, suggest(name, platform_names()));
}

}  // namespace parallax
