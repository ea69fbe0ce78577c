#include "media/output/frame_pattern.h"

#include <algorithm>
#include <regex>

#include "base/error.h"
#include "base/text.h"
#include "media/output/frame_index.h"

namespace parallax {

std::optional<FramePattern> FramePattern::of(const fs::path& path) {
  std::error_code ignored;
  if (!path.has_filename() || (!path.has_extension() && fs::is_directory(path, ignored))) return {{path}};
  const std::string name = path.filename().string();
  if (extension_of(path) != ".png" || name.find('%') == name.npos) return {};
  // "100%done.png" holds no pattern.
  static const std::regex kNumbered("(.*)%(?:([1-9]|0[1-9][0-9]?)d|d(?![A-Za-z]))(.*)");
  std::smatch parts;
  if (!std::regex_match(name, parts, kNumbered)) return {};
  return {{path.has_parent_path() ? path.parent_path() : ".", parts[1],
           parts[2].matched ? std::stoi(parts[2]) : 1, parts[3]}};
}

FramePattern FramePattern::found_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename().string();
    if (extension_of(name) == ".png" && !name.starts_with('.')) names.push_back(name);
  }
  if (error) fail("{}: cannot read: {}", folder.string(), error.message());
  // The shortest name has no more digits than the padding asks for.
  std::ranges::sort(names, [](const std::string& a, const std::string& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  });
  const auto numbered = std::ranges::find_if(
      names, [&](const std::string& name) { return name.find_first_of(kDigits) != name.npos; });
  if (numbered == names.end()) return {folder};
  const size_t end = numbered->find_last_of(kDigits) + 1;
  const size_t start = numbered->find_last_not_of(kDigits, end - 1) + 1;
  FramePattern pattern{folder, numbered->substr(0, start), static_cast<int>(end - start),
                       numbered->substr(end)};
  for (const std::string& name : names) {
    if (pattern.number_of(name)) continue;
    fail("{}: {} and {} are not frames of one sequence; name the one you mean, as in {}", folder.string(),
         *numbered, name,
         (folder / fmt::format("{}%0{}d{}", pattern.prefix, pattern.digits, pattern.suffix)).string());
  }
  return pattern;
}

std::string FramePattern::name(int64_t number) const {
  return fmt::format("{}{:0{}}{}", prefix, number, digits, suffix);
}

std::optional<int64_t> FramePattern::number_of(const fs::path& file) const {
  const std::string file_name = file.filename().string();
  if (file_name.size() <= prefix.size() + suffix.size()) return {};
  const auto number =
      parse_integer(file_name.substr(prefix.size(), file_name.size() - prefix.size() - suffix.size()));
  return number && *number >= 0 && name(*number) == file_name ? number : std::nullopt;
}

std::set<int64_t> FramePattern::existing(FrameIndex* index) const {
  if (index != nullptr) return index->existing(*this);
  std::set<int64_t> numbers;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (const auto number = number_of(entry)) numbers.insert(*number);
  }
  return numbers;
}

std::vector<fs::path> FramePattern::existing_files(FrameIndex* index) const {
  std::vector<fs::path> files;
  for (const int64_t number : existing(index)) files.push_back(file(number));
  return files;
}

}  // namespace parallax
