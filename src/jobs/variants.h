#pragma once

#include "jobs/render.h"

// What a batch would make, for the commands that look at it first.
namespace parallax {

// --data and --for.
struct VariantOptions {
  std::optional<fs::path> rows;
  std::vector<const Platform*> platforms;
};

// One scene, with one row, in the shape of one platform.
struct Variant {
  // Fails if the row or the scene is wrong.
  Scene read() const;
  // Such as "rows.csv row 3 for shorts". It is empty for a scene as it stands.
  std::string title() const;

  fs::path scene;
  SceneOptions options;
  // Null if none was asked for.
  const Platform* platform = nullptr;
  // 0 without rows.
  int64_t row = 0;
  // Such as "rows.csv row 3", and the cell by which a person knows that row.
  std::string row_title;
  std::string first_cell;
  // Why the row cannot be used, if it cannot.
  std::string problem;
};

// By scene, then by row, then by platform.
std::vector<Variant> list_variants(const std::vector<fs::path>& scenes, const SceneOptions& scene_options,
                                   const VariantOptions& options, Reporter& reporter);

}  // namespace parallax
