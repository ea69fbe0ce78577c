#include "jobs/variants.h"

#include "jobs/batch/job.h"

namespace parallax {

Scene Variant::read() const {
  if (!problem.empty()) throw Error(problem);
  return read_scene(scene, options.overrides);
}

std::string Variant::title() const {
  if (platform == nullptr) return row_title;
  return fmt::format("{}{}for {}", row_title, row_title.empty() ? "" : " ", platform->name);
}

std::vector<Variant> list_variants(const std::vector<fs::path>& scenes, const SceneOptions& scene_options,
                                   const VariantOptions& options, Reporter& reporter) {
  std::vector<Variant> variants;
  const auto add = [&](Variant variant) {
    if (options.platforms.empty()) variants.push_back(variant);
    for (const Platform* platform : options.platforms) {
      variant.platform = platform;
      variants.push_back(variant);
    }
  };
  if (!options.rows) {
    for (const fs::path& scene : scenes) add({scene, scene_options});
    return variants;
  }
  const BatchOptions batch{.scenes = scenes, .rows = options.rows, .render = {.scene = scene_options}};
  for (const Job& job : list_jobs(batch, reporter)) {
    Variant variant{job.scene, scene_options, nullptr, job.row, job.title, job.first_cell, job.problem};
    variant.options.overrides = job.overrides;
    add(std::move(variant));
  }
  return variants;
}

}  // namespace parallax
