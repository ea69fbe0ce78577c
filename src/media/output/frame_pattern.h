#pragma once

#include <optional>
#include <set>
#include <vector>

#include "base/files.h"

namespace parallax {

class FrameIndex;

constexpr const char* kDigits = "0123456789";

// How the PNG files of a sequence are named.
struct FramePattern {
  fs::path folder;
  std::string prefix;
  int digits = 5;
  std::string suffix = ".png";

  // For a folder, or a PNG name with a place for the frame number.
  static std::optional<FramePattern> of(const fs::path& path);
  // The pattern of the PNGs that a folder holds. Fails unless they all follow one.
  static FramePattern found_in(const fs::path& folder);

  std::string name(int64_t number) const;
  fs::path file(int64_t number) const { return folder / name(number); }
  std::optional<int64_t> number_of(const fs::path& file) const;
  // The frames that the folder holds. Without an index, this lists the folder.
  std::set<int64_t> existing(FrameIndex* index = nullptr) const;
  std::vector<fs::path> existing_files(FrameIndex* index) const;
};

}  // namespace parallax
