#include "jobs/check/check.h"

#include <set>

#include "base/parallel.h"
#include "base/spread.h"
#include "base/text.h"
#include "jobs/check/rules.h"
#include "jobs/inputs.h"
#include "jobs/soundtrack.h"
#include "media/image/png_writer.h"
#include "render/frame_list.h"

namespace parallax {
namespace {

// Every frame is looked at up to these; past them, evenly spaced ones are.
constexpr int64_t kMostFrames = 40'000;
constexpr int64_t kMostLayerFrames = 4'000'000;

// Frames of the whole scene, each with the time within one prepared scene.
using Times = std::vector<std::pair<int64_t, double>>;

int64_t count_layers(const PreparedScene& scene) {
  int64_t most_in_a_shot = 0;
  for (const auto& shot : scene.shots()) most_in_a_shot = std::max(most_in_a_shot, count_layers(*shot));
  return std::ssize(scene.all_layers()) + most_in_a_shot;
}

std::vector<Finding> check_layer(const Inspector& inspector, const PreparedLayer& layer) {
  std::vector<Finding> findings;
  for (const std::optional<Finding>& found :
       {find_seam(inspector, layer, 0), find_seam(inspector, layer, 1), find_gap(inspector, layer),
        find_text_outside(inspector, layer), find_cut_shape(inspector, layer)}) {
    if (found) findings.push_back(*found);
  }
  return findings;
}

class Checker {
 public:
  Checker(RunContext& context, Reporter& reporter) : context_(context), reporter_(reporter) {}

  void check_prepared(const PreparedScene& scene, const Times& times, bool complete) {
    for (const LoopFault& fault : scene.loop_faults()) {
      add({"loop", fault.message, fault.layer != nullptr ? fault.layer->name : ""});
    }
    if (times.empty()) return;
    check_layers(scene, times, complete);
    if (scene.shots().empty()) return;
    std::vector<Times> shot_times(scene.shots().size());
    for (const auto& [frame, time] : times) {
      const ShotMix edit = shots_at(scene, time);
      shot_times[edit.current.index].emplace_back(frame, edit.current.time);
      if (edit.previous) shot_times[edit.previous->index].emplace_back(frame, edit.previous->time);
    }
    for (size_t i = 0; i < shot_times.size(); ++i) {
      const PreparedScene& shot = *scene.shots()[i];
      // A scene in a file of its own has more to it than the shot shows.
      check_prepared(shot, shot_times[i],
                     complete && shot.spec().location.file == scene.spec().location.file);
    }
  }

  std::vector<Finding> take() { return std::move(findings_); }

 private:
  void check_layers(const PreparedScene& scene, const Times& times, bool complete) {
    std::vector<Instant> instants(times.size());
    parallel_for(context_.threads, std::ssize(times), [&](int64_t i) {
      instants[i] = {times[i].first, camera_at(scene, times[i].second)};
    });
    const Inspector inspector(scene, std::move(instants), complete, context_.pages);
    for (Finding& finding : find_invisible(inspector, context_.threads)) add(std::move(finding));
    const std::vector<const PreparedLayer*>& layers = inspector.drawn();
    std::vector<std::vector<Finding>> found(layers.size());
    parallel_for(context_.threads, std::ssize(layers),
                 [&](int64_t i) { found[i] = check_layer(inspector, *layers[i]); });
    for (std::vector<Finding>& findings : found) {
      for (Finding& finding : findings) add(std::move(finding));
    }
  }

  // Several shots may show one scene.
  void add(Finding finding) {
    if (!said_.insert(finding.message).second) return;
    if (finding.harmless) return reporter_.note(finding.message);
    findings_.push_back(std::move(finding));
  }

  RunContext& context_;
  Reporter& reporter_;
  std::vector<Finding> findings_;
  std::set<std::string> said_;
};

std::vector<Finding> check_loaded(const LoadedScene& loaded, RunContext& context, Reporter& reporter) {
  const Scene& scene = loaded.spec();
  const int64_t frames = scene.frame_count();
  const int64_t count =
      std::min({frames, kMostFrames, kMostLayerFrames / (count_layers(loaded.prepared()) + 1)});
  Times times;
  for (const int64_t frame : spread(frames, count)) times.emplace_back(frame, scene.rate.time_of(frame));
  Checker checker(context, reporter);
  checker.check_prepared(loaded.prepared(), times, count == frames);
  return checker.take();
}

CheckedScene check_scene(const fs::path& path, SceneOptions options, RunContext& context, InputGuard& inputs,
                         Reporter& reporter) {
  options.allow_open_loop = true;
  CheckedScene checked{path};
  // The picture's mistakes must not keep the sound's from being reported.
  const auto attempt = [&](const std::function<void()>& step) {
    try {
      step();
    } catch (const Error& error) {
      checked.usable = false;
      for (const std::string_view line : split(error.what(), '\n')) {
        checked.findings.push_back({"error", std::string(line)});
      }
    }
  };
  attempt([&] {
    Scene scene = read_scene(path, options.overrides);
    inputs.protect(inputs_of(scene), "the scene");
    attempt([&] { soundtrack_of(scene); });
    const LoadedScene loaded(std::move(scene), options, context);
    for (const std::string& note : loaded.prepared().notes()) reporter.note(note);
    if (checked.usable) checked.findings = check_loaded(loaded, context, reporter);
  });
  return checked;
}

}  // namespace

std::vector<CheckedScene> check(const std::vector<fs::path>& scenes, const CheckOptions& options,
                                RunContext& context, Reporter& reporter) {
  std::vector<CheckedScene> results;
  results.reserve(scenes.size());
  InputGuard inputs;
  for (const fs::path& scene : scenes) {
    results.push_back(check_scene(scene, options.scene, context, inputs, reporter));
  }
  int pictures = 0;
  for (CheckedScene& result : results) {
    for (Finding& finding : result.findings) {
      if (!finding.picture || !options.report) continue;
      const fs::path file =
          *options.report / fmt::format("{}-seam-{}.png", result.scene.stem().string(), ++pictures);
      inputs.check(file);
      write_png(file, *finding.picture);
      finding.picture_file = file.string();
    }
  }
  return results;
}

}  // namespace parallax
