#include "jobs/check/row_text.h"

#include <set>

#include "base/text.h"
#include "jobs/check/rules.h"

namespace parallax {
namespace {

// By the layer's place in its file.
using Cuts = std::multimap<std::string, CutText>;

Cuts cuts_in(const LoadedScene& loaded) {
  Cuts cuts;
  const TextTracks tracks(loaded.prepared(), loaded.pages());
  for (const TextTrack& track : tracks.all()) {
    if (auto cut = find_cut_text(track); cut && !cut->finding.harmless) {
      cuts.emplace(track.layer->spec->location.text(), std::move(*cut));
    }
  }
  return cuts;
}

Cuts cuts_by_default(const fs::path& scene, const LoadedScene& row, RunContext& context) {
  const PreparedScene::Settings& settings = row.prepared().settings();
  try {
    return cuts_in(LoadedScene(read_scene(scene, {.rate = settings.rate}),
                               {.size = settings.size, .allow_open_loop = true}, context, 1));
  } catch (const Error&) {
    // A template may need a row to be a scene at all. Then nothing says that a cut is meant.
    return {};
  }
}

bool is_written(const CutText& cut, const FrameSource& frames) {
  for (int64_t i = 0; i < frames.count() && frames.number(i) <= cut.last; ++i) {
    if (frames.number(i) >= cut.first) return true;
  }
  return false;
}

}  // namespace

void check_text_fits(const fs::path& scene, const LoadedScene& row, const FrameSource& frames,
                     RunContext& context) {
  Cuts cuts = cuts_in(row);
  std::erase_if(cuts, [&](const auto& cut) { return !is_written(cut.second, frames); });
  if (cuts.empty()) return;
  const Cuts meant = cuts_by_default(scene, row, context);
  std::set<std::string> told;
  std::vector<std::string> lines;
  for (const auto& [place, cut] : cuts) {
    if (!meant.contains(place) && told.insert(place).second) lines.push_back(cut.finding.message);
  }
  if (!lines.empty()) throw Error(join(lines, "\n"));
}

}  // namespace parallax
