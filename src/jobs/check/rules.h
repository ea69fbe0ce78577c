#pragma once

#include "jobs/check/text_tracks.h"

// docs/commands.md says what each rule lets pass.
namespace parallax {

std::vector<Finding> find_invisible(const Inspector& inspector, int threads);

// These look at one of the layers that are drawn.
std::optional<Finding> find_rushed_loop(const Inspector& inspector, const PreparedLayer& layer);
std::optional<Finding> find_seam(const Inspector& inspector, const PreparedLayer& layer, int axis);
std::optional<Finding> find_gap(const Inspector& inspector, const PreparedLayer& layer);
std::optional<Finding> find_cut_shape(const Inspector& inspector, const PreparedLayer& layer);
std::optional<Finding> find_held_frame(const Inspector& inspector, const PreparedLayer& layer);

struct CutText {
  Finding finding;
  // The frames around all those in which it is cut.
  int64_t first = 0;
  int64_t last = 0;
};
std::optional<CutText> find_cut_text(const TextTrack& track);
std::vector<Finding> find_overlapping_text(const std::vector<TextTrack>& tracks);

}  // namespace parallax
