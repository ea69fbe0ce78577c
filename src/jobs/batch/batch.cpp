#include "jobs/batch/batch.h"

#include <memory>
#include <mutex>

#include "base/parallel.h"
#include "jobs/batch/batch_state.h"
#include "jobs/batch/name_pattern.h"
#include "jobs/batch/thread_budget.h"
#include "jobs/check/row_text.h"
#include "jobs/fingerprint.h"
#include "jobs/inputs.h"
#include "media/output/frame_index.h"

namespace parallax {
namespace {

// Each step reads a job's scene afresh and lets it go, so memory does not grow with the number of
// jobs.
class Batch {
 public:
  Batch(const BatchOptions& options, RunContext& context, Reporter& reporter)
      : options_(options),
        context_(context),
        reporter_(reporter),
        frame_index_(NamePattern(options.pattern).shares_folders() ? std::make_unique<FrameIndex>()
                                                                   : nullptr),
        state_(NamePattern(options.pattern).folder(), frame_index_.get()),
        guard_(frame_index_.get()) {}

  std::vector<Job> run() {
    std::vector<Job> all = list_jobs(options_, reporter_);
    const Shard shard = options_.render.shard.value_or(Shard{});
    const auto is_own = [&](int64_t i) { return i % shard.count == shard.index - 1; };
    // The other shards' inputs count too.
    parallel_for(context_.threads, std::ssize(all), [&](int64_t i) { inspect(all[i], is_own(i)); });
    guard_.protect(options_.scenes, "the batch");
    if (options_.rows) guard_.protect({*options_.rows}, "the batch");

    std::vector<Job> own;
    for (int64_t i = 0; i < std::ssize(all); ++i) {
      if (is_own(i)) own.push_back(std::move(all[i]));
    }
    const std::vector<Task> tasks = validate(own);
    if (!options_.dry_run) render_all(tasks);
    return own;
  }

 private:
  struct Task {
    Job* job = nullptr;
    int64_t frames = 0;
  };

  RenderOptions options_for(const Job& job) const {
    RenderOptions options = options_.render;
    options.scene.overrides = job.overrides;
    options.platform = job.platform;
    options.shard.reset();
    options.frame_index = frame_index_.get();
    return options;
  }

  Digest fingerprint(const Job& job, const std::vector<fs::path>& inputs) const {
    return key_of(build_, render_fingerprint(inputs, options_for(job)));
  }

  // A poster has a record of its own, so that it can be redone without its video.
  Digest poster_fingerprint(const Digest& job) const {
    return key_of(job, options_.render.poster.value_or(0));
  }
  bool needs_output(const Job& job, const Digest& now) const {
    return options_.force || !state_.has(job.output, now);
  }
  bool needs_poster(const Job& job, const Digest& now) const {
    return options_.render.poster && (options_.force || !state_.has(job.poster, poster_fingerprint(now)));
  }

  // Protects the job's inputs, even if it has failed, and finds whether it is done already. Decodes nothing.
  void inspect(Job& job, bool own) {
    std::vector<fs::path> inputs;
    try {
      inputs = inputs_of(read_scene(job.scene, job.overrides));
      if (own && job.state == Job::State::kPending) {
        const Digest now = fingerprint(job, inputs);
        if (!needs_output(job, now) && !needs_poster(job, now)) job.state = Job::State::kUnchanged;
      }
    } catch (const Error& error) {
      job.refuse(error.what());
      // Any cell may have been meant to name a file.
      for (const auto& [name, value] : job.overrides.values) {
        if (job.overrides.origins.contains(name)) inputs.push_back(options_.rows->parent_path() / value);
      }
    }
    const std::lock_guard lock(mutex_);
    guard_.protect(inputs, job.title);
  }

  // Tries all that can fail before frame 0, and gives the jobs that are left.
  std::vector<Task> validate(std::vector<Job>& jobs) const {
    std::vector<Task> tasks;
    for (Job& job : jobs) {
      job.attempt([&] {
        guard_.check(job.output);
        if (!job.poster.empty()) guard_.check(job.poster);
        tasks.push_back({&job});
      });
    }
    const int threads_each =
        context_.threads / static_cast<int>(std::clamp<size_t>(tasks.size(), 1, context_.threads));
    parallel_for(context_.threads, std::ssize(tasks), [&](int64_t i) {
      Job& job = *tasks[i].job;
      job.attempt([&] {
        Reporter silent;
        const Render trial(read_scene(job.scene, job.overrides), job.output, options_for(job), context_,
                           threads_each, silent);
        if (const auto& loaded = trial.scene(); loaded && job.row > 0) {
          check_text_fits(job.scene, *loaded, trial.frames(), context_);
        }
        tasks[i].frames = trial.result().frames;
      });
    });
    std::erase_if(tasks, [](const Task& task) { return task.job->state != Job::State::kPending; });
    return tasks;
  }

  void render_all(const std::vector<Task>& tasks) const {
    int64_t frames = 0;
    for (const Task& task : tasks) frames += task.frames;
    ThreadBudget budget(context_.threads, std::ssize(tasks), frames, reporter_);
    reporter_.begin("", frames);
    parallel_for(context_.threads, std::ssize(tasks), [&](int64_t i) {
      Job& job = *tasks[i].job;
      ThreadBudget::Lease lease(budget, job.output, tasks[i].frames);
      const auto on_wait = [&] {
        lease.note(job.output.string() + ": waiting for another run that writes it");
      };
      job.attempt([&] { state_.take_turn(job.output, on_wait, [&] { render(job, lease); }); });
      lease.finish(job.state == Job::State::kRendered    ? "wrote"
                   : job.state == Job::State::kUnchanged ? "another run wrote"
                                                         : "could not write");
    });
    reporter_.end();
  }

  void render(Job& job, ThreadBudget::Lease& lease) const {
    const std::vector<fs::path> inputs = inputs_of(read_scene(job.scene, job.overrides));
    const Digest before = fingerprint(job, inputs);
    const bool output = needs_output(job, before);
    const bool poster = needs_poster(job, before);
    if (!output && !poster) {
      job.state = Job::State::kUnchanged;
      return;
    }
    // If a file was saved meanwhile, the result may show either version, and the next run must redo it.
    const auto record = [&](const fs::path& file, const Digest& digest) {
      if (fingerprint(job, inputs) == before) state_.add(file, digest);
    };
    const Render render(read_scene(job.scene, job.overrides), job.output, options_for(job), context_,
                        lease.threads(), lease);
    if (output) {
      render.write();
      record(job.output, before);
    }
    if (poster) {
      render.write_poster();
      record(job.poster, poster_fingerprint(before));
    }
    job.state = Job::State::kRendered;
  }

  const BatchOptions& options_;
  RunContext& context_;
  Reporter& reporter_;
  // Null if each job has a folder of its own.
  std::unique_ptr<FrameIndex> frame_index_;
  BatchState state_;
  Digest build_ = build_fingerprint();
  std::mutex mutex_;
  InputGuard guard_;
};

}  // namespace

std::vector<Job> run_batch(const BatchOptions& options, RunContext& context, Reporter& reporter) {
  return Batch(options, context, reporter).run();
}

}  // namespace parallax
