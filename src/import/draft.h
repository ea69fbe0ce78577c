#pragma once

#include <nlohmann/json.hpp>
#include <set>

#include "base/limits.h"
#include "paint/painter.h"

namespace parallax {

using Value = nlohmann::ordered_json;

constexpr Size kUsualFrame{1920, 1080};
constexpr int kDraftFps = 60;

// One line for each thing that the user should know.
struct InitReport {
  std::vector<std::string> decisions;
  // What the source holds and the scene does not show, or not exactly.
  std::vector<std::string> omissions;
};

// A scene on its way to a file.
struct Draft {
  // Starts the scene with the keys that every one has.
  void begin(Size frame, double duration);
  // The file's name as the scene must write it.
  Value path(const fs::path& file);
  // The scene as a person would lay it out: a layer, or a row of tiles, to a line.
  std::string text() const;

  // Where the scene will be.
  fs::path folder;
  Value scene;
  InitReport report;
  // Every file that it is made from.
  std::set<fs::path> sources;
};

// Text that the scene's reader will not search for variables.
Value literal(std::string_view text);
// Rounded, and without a point if whole.
Value number(double value, int decimals = 4);
Value pair(Vec2 value, int decimals = 4);
Value pair_or_number(Vec2 value, int decimals = 4);
Value box_value(const Box& box);
// "x", "y" or "xy".
Value axes_value(bool x, bool y);
Value hex_color(const Color& color);

void draft_from_pack(const fs::path& folder, std::optional<Size> frame, Assets& assets, int threads,
                     Draft& draft);
void draft_from_tiled(const fs::path& file, Size frame, Assets& assets, Draft& draft);

}  // namespace parallax
