#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/options.h"
#include "jobs/init.h"

namespace parallax {
namespace {

struct Arguments {
  InitOptions init;
  CommonOptions common;
};

// The path as one word of a shell command.
std::string shell_word(const fs::path& path) {
  std::string text = (path.string().starts_with('-') ? "./" : "") + path.string();
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c >= 0x80 ||
           std::string_view("/._-+").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, plain)) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

Exit run(const Arguments& arguments) {
  const fs::path& output = arguments.init.output;
  if (arguments.common.json && output == "-") {
    fail("--json and -o - both write to standard output; give the scene a file name");
  }
  RunContext context(arguments.common.threads);
  const InitReport report = init_scene(arguments.init, context);
  const std::string next = fmt::format("parallax render {} -o {}", shell_word(output),
                                       shell_word(fs::path(output).replace_extension(".mp4")));
  if (arguments.common.json) {
    print_json({{"output", output.string()},
                {"decisions", report.decisions},
                {"left_out", report.omissions},
                {"next", next}});
  }
  if (!arguments.common.quiet) {
    for (const std::string& line : report.decisions) print_message(line);
  }
  for (const std::string& line : report.omissions) print_message("left out: " + line);
  if (!arguments.common.quiet && output != "-") {
    print_message(fmt::format("wrote {}; next:\n  {}", output.string(), next));
  }
  return Exit::kDone;
}

}  // namespace

Action declare_init(Command& command) {
  const auto arguments = std::make_shared<Arguments>();
  command.describe("Start a scene from a folder of layers, from a Tiled map or from nothing",
                   {"parallax init art/forest -o forest.json",
                    "parallax init level1.tmx -o level1-flight.json", "parallax init"});
  command.option("SOURCE", "",
                 "A folder of pictures, or a .tmx, .tmj or .json map; without it, a starter scene",
                 [=](const std::string& path) { arguments->init.source = path; });
  command.option("-o,--output", "SCENE", "The scene to write (default: scene.json), or -",
                 [=](const std::string& path) { arguments->init.output = path; });
  command.option("--size", "WxH", "The scene's size (default: 1920x1080, or 1080x1920 for upright art)",
                 [=](const std::string& text) { arguments->init.size = size_value(text); });
  command.flag("--force", "Replace the scene if it exists", arguments->init.force);
  add_common_options(command, arguments->common);
  return [arguments] { return run(*arguments); };
}

}  // namespace parallax
