#include "jobs/check/check.h"

#include <set>

#include "base/parallel.h"
#include "base/spread.h"
#include "base/text.h"
#include "jobs/check/rules.h"
#include "jobs/inputs.h"
#include "media/image/mark.h"
#include "media/image/png_writer.h"
#include "sound/soundtrack.h"

namespace parallax {
namespace {

// Every frame is looked at up to these; past them, evenly spaced ones are.
constexpr int64_t kMostFrames = 40'000;
constexpr int64_t kMostLayerFrames = 4'000'000;

int64_t count_layers(const PreparedScene& scene) {
  int64_t most_in_a_shot = 0;
  for (const auto& shot : scene.shots()) most_in_a_shot = std::max(most_in_a_shot, count_layers(*shot));
  return std::ssize(scene.all_layers()) + most_in_a_shot;
}

std::vector<Finding> check_layer(const Inspector& inspector, const PreparedLayer& layer) {
  std::vector<Finding> findings;
  for (const std::optional<Finding>& found :
       {find_seam(inspector, layer, 0), find_seam(inspector, layer, 1), find_gap(inspector, layer),
        find_rushed_loop(inspector, layer), find_cut_shape(inspector, layer),
        find_held_frame(inspector, layer)}) {
    if (found) findings.push_back(*found);
  }
  return findings;
}

std::vector<Finding> check_layers(const Inspector& inspector, int threads) {
  std::vector<Finding> findings;
  for (const LoopFault& fault : inspector.scene().loop_faults()) {
    findings.push_back({"loop", fault.message, fault.layer != nullptr ? fault.layer->name : ""});
  }
  if (inspector.frames().empty()) return findings;
  std::ranges::move(find_invisible(inspector, threads), std::back_inserter(findings));
  const std::vector<const PreparedLayer*>& layers = inspector.drawn();
  std::vector<std::vector<Finding>> found(layers.size());
  parallel_for(threads, std::ssize(layers),
               [&](int64_t i) { found[i] = check_layer(inspector, *layers[i]); });
  for (std::vector<Finding>& some : found) std::ranges::move(some, std::back_inserter(findings));
  return findings;
}

std::vector<Finding> check_text(const LoadedScene& loaded) {
  const TextTracks tracks(loaded.prepared(), loaded.pages());
  std::vector<Finding> findings;
  // Text that blinks has many tracks.
  std::set<const PreparedLayer*> told;
  for (const TextTrack& track : tracks.all()) {
    std::optional<CutText> cut = find_cut_text(track);
    if (cut && told.insert(track.layer).second) findings.push_back(std::move(cut->finding));
  }
  std::ranges::move(find_overlapping_text(tracks.all()), std::back_inserter(findings));
  return findings;
}

std::vector<Finding> check_loaded(const LoadedScene& loaded, int threads) {
  const int64_t frames = loaded.spec().frame_count();
  const int64_t count =
      std::min({frames, kMostFrames, kMostLayerFrames / (count_layers(loaded.prepared()) + 1)});
  std::vector<Finding> findings;
  for (const auto& inspector :
       inspect(loaded.prepared(), spread(frames, count), count == frames, loaded.pages(), threads)) {
    std::ranges::move(check_layers(*inspector, threads), std::back_inserter(findings));
  }
  std::ranges::move(check_text(loaded), std::back_inserter(findings));
  // Several shots may show one scene.
  std::set<std::string> told;
  std::erase_if(findings, [&](const Finding& finding) { return !told.insert(finding.message).second; });
  return findings;
}

// Its findings include the harmless ones, and the notes that a render would give.
CheckedScene check_variant(const Variant& variant, RunContext& context, InputGuard& inputs) {
  CheckedScene checked{variant};
  // The picture's mistakes must not keep the sound's from being reported.
  const auto attempt = [&](const std::function<void()>& step) {
    try {
      step();
    } catch (const Error& error) {
      checked.usable = false;
      for (const std::string_view line : split(error.what(), '\n')) {
        // A video that cannot be opened is a mistake in both.
        if (std::ranges::count(checked.findings, line, &Finding::message) > 0) continue;
        checked.findings.push_back({"error", std::string(line)});
      }
    }
  };
  attempt([&] {
    Scene scene = variant.read();
    inputs.protect(inputs_of(scene), "the scene");
    SceneOptions options = apply_platform(variant.platform, scene, variant.options);
    options.allow_open_loop = true;
    attempt([&] { soundtrack_of(scene); });
    const LoadedScene loaded(std::move(scene), options, context);
    if (!checked.usable) return;
    checked.findings = check_loaded(loaded, context.threads);
    for (const std::string& note : loaded.prepared().notes()) {
      checked.findings.push_back({.message = note, .harmless = true});
    }
  });
  return checked;
}

// Takes what every row of a scene has in one shape out of those rows, and gives it as results of its own.
std::vector<CheckedScene> take_common(std::vector<CheckedScene>& results, const fs::path& rows_file) {
  std::map<std::pair<fs::path, const Platform*>, std::vector<CheckedScene*>> groups;
  const auto rows_like = [&](const CheckedScene& result) -> std::vector<CheckedScene*>& {
    return groups[{result.variant.scene, result.variant.platform}];
  };
  for (CheckedScene& result : results) rows_like(result).push_back(&result);
  std::vector<CheckedScene> common;
  for (const CheckedScene& first : results) {
    const std::vector<CheckedScene*>& rows = rows_like(first);
    if (rows.size() < 2 || rows.front() != &first) continue;
    std::map<std::string, size_t> counts;
    for (const CheckedScene* row : rows) {
      for (const Finding& finding : row->findings) ++counts[finding.message];
    }
    const auto is_common = [&](const Finding& finding) { return counts[finding.message] >= rows.size(); };
    CheckedScene shared{{.scene = first.variant.scene,
                         .platform = first.variant.platform,
                         .row_title = "every row of " + rows_file.string()},
                        {},
                        first.usable};
    std::ranges::copy_if(first.findings, std::back_inserter(shared.findings), is_common);
    for (CheckedScene* row : rows) std::erase_if(row->findings, is_common);
    if (!shared.findings.empty()) common.push_back(std::move(shared));
  }
  return common;
}

}  // namespace

std::vector<CheckedScene> check(const std::vector<fs::path>& scenes, const CheckOptions& options,
                                RunContext& context, Reporter& reporter) {
  std::vector<CheckedScene> results;
  InputGuard inputs;
  for (const Variant& variant : list_variants(scenes, options.scene, options.variants, reporter)) {
    results.push_back(check_variant(variant, context, inputs));
  }
  if (options.variants.rows) {
    inputs.protect({*options.variants.rows}, "check");
    const std::vector<CheckedScene> common = take_common(results, *options.variants.rows);
    results.insert(results.begin(), common.begin(), common.end());
  }
  for (CheckedScene& result : results) {
    const std::string title = result.variant.title();
    for (Finding& finding : result.findings) {
      if (!title.empty()) finding.message = title + ": " + finding.message;
      if (finding.harmless) reporter.note(finding.message);
    }
    std::erase_if(result.findings, [](const Finding& finding) { return finding.harmless; });
  }
  int pictures = 0;
  for (CheckedScene& result : results) {
    for (Finding& finding : result.findings) {
      if (!finding.picture || !options.report) continue;
      const fs::path file =
          *options.report / fmt::format("{}-seam-{}.png", result.variant.scene.stem().string(), ++pictures);
      inputs.check(file);
      write_marked(file, encode_png(*finding.picture), "seam picture");
      finding.picture_file = file.string();
    }
  }
  return results;
}

}  // namespace parallax
