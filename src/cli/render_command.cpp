#include <nlohmann/json.hpp>

#include "base/text.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "jobs/parts.h"

// `render`, and `join`, which finishes a render that was written in parts.
namespace parallax {
namespace {

struct Arguments {
  fs::path scene;
  fs::path output;
  RenderOptions render;
  CommonOptions common;
};

void report(const std::string& output, const RenderResult& result, double seconds,
            const CommonOptions& common) {
  if (common.json) {
    print_json({{"output", output},
                {"frames", result.frames},
                {"width", result.size.width},
                {"height", result.size.height},
                {"fps", result.rate.per_second()},
                {"seconds", seconds}});
  }
  if (common.quiet) return;
  if (is_sound_only(output)) {
    print_message(fmt::format("wrote {}: {:g} s of sound in {:.2f} s", output,
                              result.rate.time_of(result.frames), seconds));
  } else {
    const std::string speed =
        result.frames > 1 ? fmt::format(" ({:.0f} fps)", static_cast<double>(result.frames) / seconds) : "";
    print_message(fmt::format("wrote {}: {} of {}x{} in {:.2f} s{}",
                              output == "-" ? "standard output" : output, count_of(result.frames, "frame"),
                              result.size.width, result.size.height, seconds, speed));
  }
}

Exit run(const Arguments& arguments) {
  const std::string output = arguments.output.string();
  if (arguments.common.json && output == "-") {
    fail("--json and -o - both write to standard output; give the frames a file name");
  }
  RunContext context(arguments.common.threads);
  Progress progress(arguments.common.quiet);
  const RenderResult result = render(arguments.scene, arguments.output, arguments.render, context, progress);
  report(output, result, progress.seconds(), arguments.common);
  return Exit::kDone;
}

struct JoinArguments {
  std::vector<fs::path> parts;
  fs::path output;
  std::optional<fs::path> scene;
  CommonOptions common;
};

Exit run(const JoinArguments& arguments) {
  Progress progress(arguments.common.quiet);
  const RenderResult result = join_render(arguments.parts, arguments.output, arguments.scene, progress);
  report(arguments.output.string(), result, progress.seconds(), arguments.common);
  return Exit::kDone;
}

}  // namespace

Action declare_render(Command& command) {
  const auto arguments = std::make_shared<Arguments>();
  command.describe(
      "Render a scene or trailer to a video, frames or a still",
      {"parallax render scene.json -o scene.mp4", "parallax render scene.json -o frames/ --frames 0-59",
       "parallax render scene.json -o poster.png --at 2.5 --size 3840x2160",
       "parallax render trailer.json -o short.mp4 --for shorts --poster 3"});
  command.option(
      "SCENE", "", "The scene file", [=](const std::string& path) { arguments->scene = path; },
      Command::kRequired);
  command.option(
      "-o,--output", "OUT",
      "Its name picks the format: " + join(output_extensions(), " ") + ", DIR/, DIR/%04d.png or -",
      [=](const std::string& path) { arguments->output = path; }, Command::kRequired);
  command
      .option("--for", "PLATFORM",
              "The size, rate and stream settings of one of " + join(platform_names(), ", "),
              [=](const std::string& name) {
                if (name.find(',') != std::string::npos) {
                  fail("render writes one file; for several, use batch with {{for}} in the output's name");
                }
                arguments->render.platform = &platform_named(name);
              })
      .choices = platform_names();
  add_render_options(command, arguments->render);
  add_common_options(command, arguments->common);
  return [arguments] { return run(*arguments); };
}

Action declare_join(Command& command) {
  const auto arguments = std::make_shared<JoinArguments>();
  command.describe("Join the parts of a render into one file, without re-encoding the picture",
                   {"parallax join part-*.mp4 -o film.mp4 --scene film.json"});
  command.option(
      "PART", "", "The files that render --shard wrote, in any order",
      [=](const std::string& path) { arguments->parts.emplace_back(path); },
      Command::kRequired | Command::kRepeatable);
  command.option(
      "-o,--output", "OUT", "The whole video or .hashes file, in the parts' format",
      [=](const std::string& path) { arguments->output = path; }, Command::kRequired);
  command.option("--scene", "SCENE", "The scene that was rendered, which supplies the sound",
                 [=](const std::string& path) { arguments->scene = path; });
  add_common_options(command, arguments->common);
  return [arguments] { return run(*arguments); };
}

}  // namespace parallax
