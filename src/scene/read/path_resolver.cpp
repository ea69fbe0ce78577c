#include "scene/read/path_resolver.h"

namespace parallax {

fs::path PathResolver::resolve(const fs::path& path, const SourceLocation& location, Problems& problems,
                               bool must_exist) {
  std::error_code error;
  if (!fs::exists(path, error)) {
    // A pattern stands for a sequence of other files.
    if (path.filename().native().find('%') == std::string::npos && missing_.insert(path).second) {
      const std::string message = fmt::format("{}: there is no file {}", location.text(), path.string());
      must_exist ? problems.add(message) : problems.add_early(message);
    }
    return path;
  }
  // A link to the file is not followed: its own folder and extension matter.
  const fs::path folder = fs::canonical(path.parent_path() / ".", error);
  return error ? path : first_names_.try_emplace(folder / path.filename(), path).first->second;
}

}  // namespace parallax
