#include <nlohmann/json.hpp>

#include "base/text.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "jobs/batch/batch.h"

namespace parallax {
namespace {

using State = Job::State;

struct Arguments {
  BatchOptions batch;
  CommonOptions common;
};

const char* name_of(State state) {
  constexpr const char* kNames[] = {"pending", "unchanged", "rendered", "failed"};
  return kNames[static_cast<int>(state)];
}

int64_t count_in(const std::vector<Job>& jobs, State state) {
  return std::ranges::count(jobs, state, &Job::state);
}

void print_result(const std::vector<Job>& jobs, double seconds) {
  nlohmann::ordered_json result{{"jobs", nlohmann::json::array()}};
  for (const Job& job : jobs) {
    nlohmann::ordered_json entry{
        {"scene", job.scene.string()}, {"row", nullptr}, {"output", nullptr}, {"status", name_of(job.state)}};
    if (job.row > 0) entry["row"] = job.row;
    if (!job.output.empty()) entry["output"] = job.output.string();
    if (job.platform != nullptr) entry["for"] = job.platform->name;
    if (!job.poster.empty()) entry["poster"] = job.poster.string();
    if (job.state == State::kFailed) entry["error"] = job.problem;
    result["jobs"].push_back(std::move(entry));
  }
  for (const State state : {State::kRendered, State::kUnchanged, State::kFailed, State::kPending}) {
    result[name_of(state)] = count_in(jobs, state);
  }
  result["seconds"] = seconds;
  print_json(result);
}

void print_list(const std::vector<Job>& jobs) {
  std::string lines;
  for (const Job& job : jobs) {
    lines += fmt::format("{:<9}  {}  ({})\n", name_of(job.state),
                         job.output.empty() ? "-" : job.output.string(), job.title);
  }
  print_text(lines);
}

// A mistake that many jobs share, as one in their scene is, is told once.
void print_failures(const std::vector<Job>& jobs) {
  constexpr size_t kMostNamed = 5;
  std::map<std::string, std::vector<std::string>> titles;
  for (const Job& job : jobs) {
    if (job.state == State::kFailed) titles[job.problem].push_back(job.title);
  }
  for (const Job& job : jobs) {
    auto sharing = titles.extract(job.problem);
    if (!sharing) continue;
    std::vector<std::string>& names = sharing.mapped();
    if (names.size() > kMostNamed) {
      names[1] = fmt::format("and {} others", names.size() - 1);
      names.resize(2);
    }
    const std::string who = join(names, ", ") + ":";
    for (const std::string_view line : split(job.problem, '\n')) {
      print_error(line.starts_with(who) ? std::string(line) : fmt::format("{} {}", who, line));
    }
  }
}

Exit run(const Arguments& arguments) {
  RunContext context(arguments.common.threads);
  Progress progress(arguments.common.quiet);
  const std::vector<Job> jobs = run_batch(arguments.batch, context, progress);
  const bool dry_run = arguments.batch.dry_run;
  if (arguments.common.json) {
    print_result(jobs, progress.seconds());
  } else if (dry_run) {
    print_list(jobs);
  }
  print_failures(jobs);
  const int64_t failed = count_in(jobs, State::kFailed);
  if (!arguments.common.quiet) {
    const State work = dry_run ? State::kPending : State::kRendered;
    print_message(fmt::format("{} in {:.2f} s: {} {}, {} unchanged, {} failed",
                              count_of(std::ssize(jobs), "job"), progress.seconds(), count_in(jobs, work),
                              name_of(work), count_in(jobs, State::kUnchanged), failed));
  }
  return failed > 0 ? Exit::kFailed : Exit::kDone;
}

}  // namespace

Action declare_batch(Command& command) {
  const auto arguments = std::make_shared<Arguments>();
  BatchOptions& batch = arguments->batch;
  command.describe("Render every scene with every row of a spreadsheet",
                   {"parallax batch trailer.json --data games.csv -o 'out/{title}.mp4' --for youtube",
                    "parallax batch trailer.json -o 'out/{for}.mp4' --for youtube,shorts,square --poster 3",
                    "parallax batch scenes/*.json -o 'posters/{scene}.png' --at 2"});
  command.option(
      "SCENE", "", "The scene files", [&](const std::string& path) { batch.scenes.emplace_back(path); },
      Command::kRequired | Command::kRepeatable);
  command.option("--data", "ROWS", "A CSV or JSON file in which each column sets a variable",
                 [&](const std::string& path) { batch.rows = path; });
  command.option(
      "-o,--output", "PATTERN", "The outputs' names, with {column}, {scene} and {for} where they differ",
      [&](const std::string& pattern) {
        if (pattern.empty()) fail("expected a name such as 'out/{{title}}.mp4'");
        batch.pattern = pattern;
      },
      Command::kRequired);
  command.flag("-n,--dry-run", "Check and list the jobs, and write nothing", batch.dry_run);
  command.flag("--force", "Also redo the jobs that have not changed", batch.force);
  add_platforms_option(command, batch.platforms);
  add_render_options(command, batch.render);
  add_common_options(command, arguments->common);
  return [arguments] { return run(*arguments); };
}

}  // namespace parallax
