#include <nlohmann/json.hpp>

#include "base/limits.h"
#include "base/os/interrupt.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "jobs/preview/preview.h"
#include "jobs/preview/watch.h"

namespace parallax {
namespace {

struct Arguments {
  fs::path scene;
  fs::path output;
  PreviewOptions preview;
  bool watch = false;
  CommonOptions common;
};

struct Written {
  PreviewResult result;
  double seconds = 0;
};

Written write_preview(const Arguments& arguments, RunContext& context) {
  Progress progress(arguments.common.quiet);
  return {preview(arguments.scene, arguments.output, arguments.preview, context, progress),
          progress.seconds()};
}

void report(const Arguments& arguments, const Written& written) {
  const auto& [result, seconds] = written;
  if (arguments.common.json) {
    print_json({{"output", arguments.output.string()},
                {"frames", result.frames.size()},
                {"frame_numbers", result.frames},
                {"width", result.size.width},
                {"height", result.size.height},
                {"seconds", seconds}});
  }
  if (!arguments.common.quiet) {
    print_message(fmt::format("wrote {}: {} of {}x{} in {:.2f} s", arguments.output.string(),
                              count_of(std::ssize(result.frames), "frame"), result.size.width,
                              result.size.height, seconds));
  }
}

Exit keep_previewing(const Arguments& arguments, RunContext& context) {
  // Editing cannot mend a mistyped name, so that ends the command at once.
  check_preview(arguments.output, arguments.preview);
  load_source(arguments.scene);
  if (!arguments.common.quiet) {
    print_message(
        fmt::format("watching {} and the files that it names; Ctrl-C stops", arguments.scene.string()));
  }
  Exit status = Exit::kFailed;
  Written written;
  try {
    watch(
        [&] {
          written = write_preview(arguments, context);
          return written.result.inputs;
        },
        [&] {
          status = Exit::kDone;
          report(arguments, written);
        },
        [&](const std::string& message) {
          status = Exit::kFailed;
          print_error(message);
        });
  } catch (const Interrupted&) {
    return status;
  }
}

Exit run(const Arguments& arguments) {
  RunContext context(arguments.common.threads);
  if (arguments.watch) return keep_previewing(arguments, context);
  report(arguments, write_preview(arguments, context));
  return Exit::kDone;
}

Command::Taker whole_number(std::optional<int>& value, int most) {
  return [&value, most](const std::string& text) { value = static_cast<int>(integer_value(text, 1, most)); };
}

}  // namespace

Action declare_preview(Command& command) {
  const auto arguments = std::make_shared<Arguments>();
  PreviewOptions& options = arguments->preview;
  command.describe(
      "Take a quick look: a contact sheet, or a page to scrub through",
      {"parallax preview scene.json -o sheet.png", "parallax preview scene.json -o scene.html --watch",
       "parallax preview trailer.json -o cut.png --frames 200-260 --count 20",
       "parallax preview trailer.json -o proofs.png --data languages.csv --for youtube,shorts"});
  command.option(
      "SCENE", "", "The scene file", [=](const std::string& path) { arguments->scene = path; },
      Command::kRequired);
  command.option(
      "-o,--output", "OUT", "A contact sheet (.png) or a self-contained page (.html)",
      [=](const std::string& path) { arguments->output = path; }, Command::kRequired);
  command.flag("-w,--watch", "Write it again whenever the scene or its art is saved", arguments->watch);
  command.option("--count", "N",
                 "Pictures, evenly spread; by default 12 on a sheet, 150 on a page, or all that are selected",
                 whole_number(options.count, limits::kPreviewPictures));
  command.option("--height", "PIXELS", "The height of each picture",
                 whole_number(options.height, limits::kFrameSide));
  command.option("--columns", "N", "Pictures to a row of the sheet",
                 whole_number(options.columns, limits::kPreviewPictures));
  add_variant_options(command, options.variants);
  add_selection_options(command, options.selection);
  add_scene_options(command, options.scene);
  add_view_options(command, options.scene.views);
  add_common_options(command, arguments->common);
  return [arguments] { return run(*arguments); };
}

}  // namespace parallax
