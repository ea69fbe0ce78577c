#include <nlohmann/json.hpp>
#include <set>

#include "base/text.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "jobs/check/check.h"

namespace parallax {
namespace {

using nlohmann::ordered_json;

struct Arguments {
  std::vector<fs::path> scenes;
  CheckOptions check;
  CommonOptions common;
};

ordered_json json_of(const Finding& finding, const Variant& variant) {
  ordered_json json{{"kind", finding.kind},
                    {"layer", finding.layer.empty() ? ordered_json() : ordered_json(finding.layer)},
                    {"message", finding.message},
                    {"scene", variant.scene.string()}};
  if (variant.row > 0) json["row"] = variant.row;
  if (variant.platform != nullptr) json["for"] = variant.platform->name;
  if (finding.frame) {
    json["frame"] = *finding.frame;
    json["time"] = finding.time;
  }
  for (const Span span : finding.spans) json["ranges"].push_back({span.begin, span.end - 1});
  if (!finding.picture_file.empty()) json["picture"] = finding.picture_file;
  return json;
}

Exit run(const Arguments& arguments) {
  RunContext context(arguments.common.threads);
  Progress progress(arguments.common.quiet);
  ordered_json findings = ordered_json::array();
  bool usable = true;
  bool unpictured = false;
  std::set<int64_t> rows;
  for (const CheckedScene& checked : check(arguments.scenes, arguments.check, context, progress)) {
    if (checked.variant.row > 0) rows.insert(checked.variant.row);
    usable = usable && checked.usable;
    for (const Finding& finding : checked.findings) {
      findings.push_back(json_of(finding, checked.variant));
      unpictured = unpictured || (finding.picture && finding.picture_file.empty());
      if (!checked.usable) {
        print_error(finding.message);
      } else if (!arguments.common.json) {
        print_text(fmt::format("{}: {}\n", finding.kind, finding.message));
        if (!finding.picture_file.empty()) print_text(fmt::format("  see {}\n", finding.picture_file));
      }
    }
  }
  if (arguments.common.json) print_json({{"scenes", arguments.scenes.size()}, {"findings", findings}});
  if (!arguments.common.quiet) {
    std::string what = count_of(std::ssize(arguments.scenes), "scene");
    if (!rows.empty()) what += " with " + count_of(std::ssize(rows), "row");
    const int64_t shapes = std::ssize(arguments.check.variants.platforms);
    if (shapes > 1) what += " in " + count_of(shapes, "shape");
    print_message(fmt::format("checked {}: {}{}", what,
                              findings.empty() ? "nothing found" : count_of(std::ssize(findings), "finding"),
                              unpictured ? "; --report DIR writes a picture of each seam" : ""));
  }
  return !usable ? Exit::kFailed : findings.empty() ? Exit::kDone : Exit::kFound;
}

}  // namespace

Action declare_check(Command& command) {
  const auto arguments = std::make_shared<Arguments>();
  command.describe(
      "Find mistakes, seams, gaps, cut-off titles and broken loops without writing a video",
      {"parallax check scenes/*.json", "parallax check scene.json --size 1080x1920 --report seams/",
       "parallax check trailer.json --data languages.csv --for youtube,shorts"});
  command.option(
      "SCENE", "", "The scene files", [=](const std::string& path) { arguments->scenes.emplace_back(path); },
      Command::kRequired | Command::kRepeatable);
  command.option("--report", "DIR", "Write a picture of each seam in this folder",
                 [=](const std::string& path) { arguments->check.report = path; });
  add_variant_options(command, arguments->check.variants);
  add_scene_options(command, arguments->check.scene);
  add_common_options(command, arguments->common);
  return [arguments] { return run(*arguments); };
}

}  // namespace parallax
