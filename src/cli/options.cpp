#include "cli/options.h"

#include "base/limits.h"
#include "base/text.h"

namespace parallax {

int64_t integer_value(const std::string& text, int64_t least, int64_t most) {
  const auto value = parse_integer(text);
  if (!value || *value < least || *value > most) {
    fail("expected a whole number from {} to {}, not \"{}\"", least, most, text);
  }
  return *value;
}

double number_value(const std::string& text, double least, double most) {
  const auto value = parse_number(text);
  if (!value || *value < least || *value > most) {
    fail("expected a number from {:g} to {:g}, not \"{}\"", least, most, text);
  }
  return *value;
}

Size size_value(const std::string& text) {
  const std::string lower = lower_case(text);
  const auto sides = split(lower, 'x');
  const int64_t width = parse_integer(sides.front()).value_or(0);
  const int64_t height = parse_integer(sides.back()).value_or(0);
  if (sides.size() != 2 || width < 1 || height < 1) {
    fail("expected a size such as 1920x1080, not \"{}\"", text);
  }
  if (std::max(width, height) > limits::kFrameSide || width * height > limits::kFramePixels) {
    fail("{} is too large; the limit is {} a side and {} pixels", text, limits::kFrameSide,
         limits::kFramePixels);
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

size_t choice_value(const std::string& text, const std::vector<std::string>& names) {
  const auto found = std::find(names.begin(), names.end(), lower_case(text));
  if (found == names.end()) fail("unknown value \"{}\"; {}", text, suggest(text, names));
  return static_cast<size_t>(found - names.begin());
}

void add_common_options(Command& command, CommonOptions& options) {
  command.begin_group("General");
  command.option("--threads", "N", "Busy threads in all; by default, the cores this process may use",
                 [&](const std::string& text) {
                   options.threads = static_cast<int>(integer_value(text, 1, limits::kThreads));
                 });
  command.flag("-q,--quiet", "Show no progress", options.quiet);
  command.flag("--json", "Print the result as one JSON object", options.json);
  command.end_group();
}

void add_scene_options(Command& command, SceneOptions& options) {
  command.begin_group("Changing the scene");
  Overrides& overrides = options.overrides;
  command.option("--size", "WxH", "The output's size, in place of the scene's",
                 [&](const std::string& text) { options.size = size_value(text); });
  command.option("--fps", "RATE", "Frames per second, such as 30, 29.97 or 30000/1001",
                 [&](const std::string& text) {
                   overrides.rate = FrameRate::parse(text);
                   if (!overrides.rate) {
                     fail("expected a rate from {} to {}, such as 30 or 30000/1001, not \"{}\"",
                          limits::kMinFps, limits::kMaxFps, text);
                   }
                 });
  command.option(
      "--duration", "SECONDS", "The length, in place of the scene's",
      [&](const std::string& text) { overrides.duration = number_value(text, 0, limits::kSeconds); });
  const auto set = [&](const std::string& text) {
    const size_t equals = text.find('=');
    if (equals == std::string::npos) fail("expected NAME=VALUE, not \"{}\"", text);
    overrides.values.emplace_back(text.substr(0, equals), text.substr(equals + 1));
  };
  command.option("--set", "NAME=VALUE", "Set one of the scene's variables; repeatable", set,
                 Command::kRepeatable);
  command.end_group();
}

void add_view_options(Command& command, Views& views) {
  command.begin_group("Finding mistakes");
  command.option(
      "--solo", "LAYER", "Draw only this layer; repeatable",
      [&](const std::string& name) { views.solo.push_back(name); }, Command::kRepeatable);
  command.option(
      "--hide", "LAYER", "Leave this layer out; repeatable",
      [&](const std::string& name) { views.hide.push_back(name); }, Command::kRepeatable);
  command.flag("--flat", "Turn parallax off: every factor is 1", views.flat);
  command.flag("--tile-edges", "Mark the edges of repeating tiles in red", views.tile_edges);
  command.end_group();
}

void add_selection_options(Command& command, Selection& selection) {
  command.begin_group("Choosing frames");
  command.option("--frames", "LIST", "Only these frames, such as 7, 0-59 or 0,30,60-69",
                 [&](const std::string& text) { selection.frames = text; });
  command.option("--every", "N", "Only every Nth of the frames",
                 [&](const std::string& text) { selection.every = integer_value(text, 1, limits::kFrames); });
  command.option("--at", "SECONDS", "Only the frame at this time", [&](const std::string& text) {
    if (selection.frames) fail("give --frames or --at, not both");
    selection.at = number_value(text, 0, limits::kSeconds);
  });
  command.end_group();
}

void add_platforms_option(Command& command, std::vector<const Platform*>& platforms) {
  const auto take = [&](const std::string& list) {
    for (const std::string_view name : split(list, ',')) {
      const Platform* platform = &platform_named(trim(name));
      if (std::ranges::count(platforms, platform) == 0) platforms.push_back(platform);
    }
  };
  const std::string help = "Once for each of these, with commas between: " + join(platform_names(), ", ");
  command.option("--for", "PLATFORMS", help, take, Command::kRepeatable).choices = platform_names();
}

void add_variant_options(Command& command, VariantOptions& options) {
  command.option("--data", "ROWS", "Cover every row of this CSV or JSON file, as batch would",
                 [&](const std::string& path) { options.rows = path; });
  add_platforms_option(command, options.platforms);
}

void add_render_options(Command& command, RenderOptions& options) {
  add_selection_options(command, options.selection);
  add_scene_options(command, options.scene);
  command.option("--repeat-to", "SECONDS", "Repeat a looping scene to this length",
                 [&](const std::string& text) {
                   options.scene.overrides.repeat_to = number_value(text, 0, limits::kSeconds);
                 });
  static const std::vector<std::string> kLevels{"draft", "standard", "high", "lossless"};
  const auto quality = [&](const std::string& text) {
    options.quality = static_cast<Quality>(choice_value(text, kLevels));
  };
  command.option("--quality", "LEVEL", "draft, standard (the default), high or lossless", quality).choices =
      kLevels;
  command.option("--poster", "SECONDS", "Also write the frame at this time as a JPEG beside the video",
                 [&](const std::string& text) { options.poster = number_value(text, 0, limits::kSeconds); });
  command.option("--shard", "I/N", "Only part I of N, counted from 1", [&](const std::string& text) {
    const auto numbers = split(text, '/');
    const int64_t index = parse_integer(numbers.front()).value_or(0);
    const int64_t count = parse_integer(numbers.back()).value_or(0);
    if (numbers.size() != 2 || index < 1 || index > count || count > limits::kFrames) {
      fail("expected I/N with I from 1 to N, such as 2/8, not \"{}\"", text);
    }
    options.shard = {static_cast<int>(index), static_cast<int>(count)};
  });
  add_view_options(command, options.scene.views);
}

}  // namespace parallax
