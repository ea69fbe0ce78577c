#include <nlohmann/json.hpp>

#include "base/limits.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "jobs/diff/diff.h"
#include "jobs/diff/summary.h"

namespace parallax {
namespace {

struct Arguments {
  fs::path expected;
  fs::path actual;
  DiffOptions diff;
  CommonOptions common;
};

Box region_value(const std::string& text) {
  const auto parts = split(text, ',');
  if (parts.size() != 4) fail("expected X,Y,WIDTH,HEIGHT in pixels, such as 0,0,200,40, not \"{}\"", text);
  const auto part = [&](int i) {
    return static_cast<int>(integer_value(std::string(parts[i]), i < 2 ? 0 : 1, limits::kImageSide));
  };
  return Box::of({part(2), part(3)}).moved(part(0), part(1));
}

void add_tolerance_options(Command& command, Tolerance& tolerance) {
  command.option(
      "--tolerance", "N", "Allow each channel to be off by N levels of 255",
      [&](const std::string& text) { tolerance.levels = static_cast<int>(integer_value(text, 0, 255)); });
  command.option("--max-pixels", "N", "Allow N differing pixels in each frame", [&](const std::string& text) {
    tolerance.max_pixels = integer_value(text, 0, limits::kImagePixels);
  });
  command.option("--min-psnr", "DB", "Allow any frame with at least this PSNR, for lossy video",
                 [&](const std::string& text) { tolerance.min_psnr = number_value(text, 0, 1000); });
  command.option(
      "--ignore", "X,Y,W,H", "Leave this region out; repeatable",
      [&](const std::string& text) { tolerance.ignored.push_back(region_value(text)); },
      Command::kRepeatable);
}

Exit run(const Arguments& arguments) {
  const DiffOptions& options = arguments.diff;
  if (options.junit == "-") fail("--junit: standard output has the summary; give a file name");
  RunContext context(arguments.common.threads);
  Progress progress(arguments.common.quiet);
  const Comparison comparison = diff(arguments.expected, arguments.actual, options, context, progress);
  const bool differs = comparison.differs();
  if (arguments.common.json) {
    nlohmann::ordered_json result = json_of(comparison);
    result["updated"] = differs && options.update;
    print_json(result);
  } else if (!differs || !options.update || comparison.rates ||
             !comparison.only(FrameDifference::Kind::kExtra)) {
    // New goldens need no account of how they differ from none.
    print_text(summary(comparison));
  }
  if (options.report && !arguments.common.quiet) {
    print_message("wrote " + (*options.report / "index.html").string());
  }
  if (differs && options.update) {
    print_message(fmt::format("updated {}: {}{}", comparison.expected,
                              comparison.rates ? "its rate and " : "",
                              count_of(std::ssize(comparison.differences), "frame")));
  }
  return differs && !options.update ? Exit::kFound : Exit::kDone;
}

}  // namespace

Action declare_diff(Command& command) {
  const auto arguments = std::make_shared<Arguments>();
  DiffOptions& options = arguments->diff;
  command.describe("Compare the frames of two animations, and say what changed",
                   {"parallax diff golden.hashes scene.json --every 10 --update",
                    "parallax diff golden.hashes scene.json --every 10",
                    "parallax diff old/scene.json scene.json --report report/",
                    "parallax diff frames/ scene.mp4 --min-psnr 35"});
  command.option(
      "EXPECTED", "", "A PNG, a folder of frames, a video, a .hashes file or a scene",
      [=](const std::string& path) { arguments->expected = path; }, Command::kRequired);
  command.option(
      "ACTUAL", "", "Any of the same", [=](const std::string& path) { arguments->actual = path; },
      Command::kRequired);
  add_tolerance_options(command, options.tolerance);
  command.flag("--fail-fast", "Stop at the first frame that differs", options.fail_fast);
  command.flag("--update", "Accept the new frames: make EXPECTED match ACTUAL, or create it", options.update);
  command.option("--report", "DIR", "Write a page that shows the differences, DIR/index.html",
                 [&](const std::string& path) { options.report = path; });
  command.option("--junit", "FILE", "Write the result as JUnit XML",
                 [&](const std::string& path) { options.junit = path; });
  add_selection_options(command, options.selection);
  add_scene_options(command, options.scene);
  add_common_options(command, arguments->common);
  return [arguments] { return run(*arguments); };
}

}  // namespace parallax
