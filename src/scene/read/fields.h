#pragma once

#include "scene/read/node.h"

namespace parallax {

// The keys of an object. Any key that nobody asks for is reported as unknown.
class Fields {
 public:
  using Reader = std::function<void(const Node&)>;
  static void read(const Node& node, const std::function<void(Fields&)>& read_keys);
  // For other programs' files, whose other keys are none of our business.
  static void read_some(const Node& node, const std::function<void(Fields&)>& read_keys);

  // Each gives whether the key is there.
  bool optional(const char* key, const Reader& read);
  bool required(const char* key, const Reader& read);
  bool number(const char* key, double& value, Node::Range range);
  bool boolean(const char* key, bool& value);
  bool seed(uint64_t& value);
  void ignore(const char* key);
  // Reports that something is missing, unless a misspelt key explains it.
  void lacks(std::string message) { missing_.push_back(std::move(message)); }

  const Node& node() const { return node_; }

 private:
  explicit Fields(const Node& node);
  std::string mend_for(const std::string& key) const;
  void report(bool unknown_keys) const;

  const Node& node_;
  std::vector<std::string> known_;
  std::vector<std::string> missing_;
};

}  // namespace parallax
