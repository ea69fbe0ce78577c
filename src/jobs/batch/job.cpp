#include "jobs/batch/job.h"

#include "base/limits.h"
#include "base/text.h"
#include "jobs/batch/name_pattern.h"
#include "jobs/batch/rows.h"
#include "jobs/inputs.h"

namespace parallax {
namespace {

// Matches scenes' variables, the pattern's names and the columns to each other.
class JobLister {
 public:
  JobLister(const BatchOptions& options, Reporter& reporter) : options_(options), pattern_(options.pattern) {
    read_templates();
    if (options.rows) {
      std::set<std::string> wanted;
      for (const std::string& name : variables_) wanted.insert(column_key(name));
      for (const std::string& name : pattern_.names()) {
        if (column_key(name) != "scene" && !names_platform(name)) wanted.insert(column_key(name));
      }
      table_ = read_rows(*options.rows, wanted);
      for (const std::string& note : table_.notes) reporter.note(note);
      match_columns(wanted, reporter);
    }
    check_names();
  }

  std::vector<Job> list() const {
    std::vector<const Platform*> platforms = options_.platforms;
    if (platforms.empty()) platforms.push_back(nullptr);
    const size_t count = templates_.size() * table_.rows.size() * platforms.size();
    if (count > limits::kJobs) fail("the batch has {} jobs; the limit is {}", count, limits::kJobs);
    std::vector<Job> jobs;
    for (const Template& scene : templates_) {
      for (const Row& row : table_.rows) {
        for (const Platform* platform : platforms) jobs.push_back(job_for(scene, row, platform));
      }
    }
    return jobs;
  }

 private:
  struct Template {
    fs::path path;
    Variables defaults;
  };

  Job job_for(const Template& scene, const Row& row, const Platform* platform) const {
    Job job{.scene = scene.path, .row = row.number, .title = title_of(scene, row), .platform = platform};
    if (options_.platforms.size() > 1) job.title += fmt::format(" for {}", platform->name);
    if (!row.problem.empty()) job.refuse(row.problem);
    if (!row.cells.empty()) job.first_cell = row.cells.begin()->second;
    set_values(job, scene, row);
    if (options_.pattern.empty()) return job;
    job.attempt([&] {
      job.output = pattern_.fill([&](const std::string& name) {
        return names_platform(name) ? std::string(platform->name) : name_part(name, scene, row);
      });
      check_output_name(job.output);
      if (options_.render.poster && takes_poster(job.output)) job.poster = poster_of(job.output);
    });
    return job;
  }

  bool names_platform(const std::string& name) const {
    return !options_.platforms.empty() && column_key(name) == "for";
  }

  void read_templates() {
    std::vector<std::string> problems;
    for (const fs::path& path : options_.scenes) {
      Template& scene = templates_.emplace_back(Template{path});
      try {
        scene.defaults = read_defaults(path);
      } catch (const Error& error) {
        problems.emplace_back(error.what());
      }
      for (const auto& entry : scene.defaults) variables_.insert(entry.first);
    }
    if (problems.size() == templates_.size()) throw Error(join(problems, "\n"));
    all_read_ = problems.empty();
  }

  // A column that nothing uses may hold remarks, but one that is nearly a variable's name is a slip.
  void match_columns(const std::set<std::string>& wanted, Reporter& reporter) {
    const std::string file = options_.rows->string();
    std::vector<std::string> unused;
    for (size_t i = 0; i < table_.columns.size(); ++i) {
      const std::string& name = table_.columns[i];
      if (!wanted.contains(column_key(name))) {
        unused.push_back(name);
      } else if (!columns_.try_emplace(column_key(name), i).second) {
        fail("{}: two columns are named \"{}\"; keep only one", file, name);
      }
    }
    if (!all_read_) return;
    std::vector<std::string> unset;
    std::ranges::copy_if(variables_, std::back_inserter(unset),
                         [&](const std::string& name) { return !columns_.contains(column_key(name)); });
    for (const std::string& name : unused) {
      if (columns_.empty() || (name.size() > 2 && did_you_mean(name, unset))) {
        fail("{}: the column \"{}\" matches no variable; {}", file, name, suggest(name, unset));
      }
      // The outputs' names may be what uses it.
      if (options_.pattern.empty()) continue;
      reporter.note(name.empty() ? file + ": a column without a name is not used"
                                 : fmt::format("{}: the column \"{}\" matches no variable, and is not used",
                                               file, name));
    }
  }

  void check_names() const {
    const auto& settings = options_.render.scene.overrides.values;
    for (const auto& [name, value] : settings) {
      if (all_read_ && !variables_.contains(name)) {
        fail("--set: no scene has a variable \"{}\"; {}", name,
             suggest(name, {variables_.begin(), variables_.end()}));
      }
    }
    std::vector<std::string> choices = table_.columns;
    choices.emplace_back("scene");
    for (const auto& [name, value] : settings) choices.push_back(name);
    if (!options_.platforms.empty()) choices.emplace_back("for");
    for (const std::string& name : pattern_.names()) {
      if (std::ranges::none_of(
              choices, [&](const std::string& choice) { return column_key(choice) == column_key(name); })) {
        if (column_key(name) == "for")
          fail("{}: {{for}} stands for the platform; add --for", options_.pattern);
        fail("{}: there is no column \"{}\"; {}", options_.pattern, name, suggest(name, choices));
      }
    }
    if (options_.platforms.size() > 1 && std::ranges::none_of(pattern_.names(), [&](const std::string& name) {
          return names_platform(name);
        })) {
      fail("{}: every platform would get this name; put {{for}} in it", options_.pattern);
    }
    const bool format_varies =
        options_.pattern.ends_with('}') || extension_of(options_.pattern).find('}') != std::string::npos;
    if (!format_varies && !options_.pattern.empty()) check_output_name(options_.pattern);
  }

  const std::string* cell(const Row& row, const std::string& name) const {
    const auto column = columns_.find(column_key(name));
    const auto found = column == columns_.end() ? row.cells.end() : row.cells.find(column->second);
    return found == row.cells.end() ? nullptr : &found->second;
  }

  void set_values(Job& job, const Template& scene, const Row& row) const {
    job.overrides = options_.render.scene.overrides;
    std::erase_if(job.overrides.values, [&](const auto& value) {
      return !scene.defaults.contains(value.first) || cell(row, value.first) != nullptr;
    });
    for (const auto& variable : scene.defaults) {
      const std::string& name = variable.first;
      const std::string* text = cell(row, name);
      if (text == nullptr) continue;
      std::string& value = job.overrides.values.emplace_back(name, *text).second;
      job.overrides.origins[name] = *options_.rows;
      if (variable.second.value->as<double>() != nullptr) {
        job.attempt([&] { value = with_decimal_point(value, table_.separator, name); });
      } else if (variable.second.value->as<Json::Array>() != nullptr) {
        job.attempt([&] { check_list_commas(value, table_.separator, name); });
      }
    }
  }

  std::string name_part(const std::string& name, const Template& scene, const Row& row) const {
    if (column_key(name) == "scene") return scene.path.stem();
    if (const std::string* text = cell(row, name)) return *text;
    std::string last;
    for (const auto& [variable, value] : options_.render.scene.overrides.values) {
      if (column_key(variable) == column_key(name)) last = value;
    }
    return last;
  }

  std::string title_of(const Template& scene, const Row& row) const {
    if (!options_.rows) return scene.path;
    return fmt::format("{} row {}{}", options_.rows->string(), row.number,
                       templates_.size() > 1 ? " with " + scene.path.string() : "");
  }

  const BatchOptions& options_;
  NamePattern pattern_;
  std::vector<Template> templates_;
  // Of all the scenes, which are known in full only if all could be read.
  std::set<std::string> variables_;
  bool all_read_ = true;
  // Without a file of rows there is one row, which sets nothing.
  Rows table_{.rows = {Row()}};
  // Those that are used, by key.
  std::map<std::string, size_t> columns_;
};

// Neither of two jobs gets a name that both want. Letter case does not set names apart on every disk.
void refuse_shared_names(std::vector<Job>& jobs) {
  const auto refuse = [](Job& job, const Job& rival, fs::path Job::*file) {
    job.refuse(fmt::format(
        "{} is also the output of {}{}; make the names differ, with {{scene}} or another column in the "
        "pattern",
        (job.*file).string(), rival.title, job.*file == rival.*file ? "" : ", as " + (rival.*file).string()));
  };
  for (const auto file : {&Job::output, &Job::poster}) {
    std::map<std::string, Job*> owners;
    for (Job& job : jobs) {
      if ((job.*file).empty()) continue;
      const auto [owner, is_new] = owners.try_emplace(fold_case(resolved(job.*file).string()), &job);
      if (is_new) continue;
      refuse(*owner->second, job, file);
      refuse(job, *owner->second, file);
    }
  }
}

}  // namespace

void Job::refuse(const std::string& cause) {
  if (state != State::kPending) return;
  state = State::kFailed;
  problem = cause;
}

void Job::attempt(const std::function<void()>& step) {
  if (state != State::kPending) return;
  try {
    step();
  } catch (const std::runtime_error& error) {  // An Error, or the file system's.
    refuse(error.what());
  }
}

std::vector<Job> list_jobs(const BatchOptions& options, Reporter& reporter) {
  std::vector<Job> jobs = JobLister(options, reporter).list();
  refuse_shared_names(jobs);
  return jobs;
}

}  // namespace parallax
