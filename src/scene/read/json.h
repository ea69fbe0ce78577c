#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "base/source_location.h"

namespace parallax {

// A JSON value that knows where it was written.
struct Json {
  struct Member;
  using Array = std::vector<Json>;
  using Object = std::vector<Member>;

  std::variant<std::monostate, bool, double, std::string, Array, Object> value;
  size_t offset = 0;

  template <typename T>
  const T* as() const {
    return std::get_if<T>(&value);
  }
};

struct Json::Member {
  std::string key;
  size_t offset = 0;
  Json value;
};

// Accepts comments and a byte-order mark. Refuses duplicate keys and nesting past the limit.
Json parse_json(const std::shared_ptr<const SourceFile>& file);

std::shared_ptr<const SourceFile> load_source(const fs::path& path);

}  // namespace parallax
