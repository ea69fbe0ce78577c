#include "scene/read/fields.h"

#include <algorithm>

#include "base/text.h"

namespace parallax {

Fields::Fields(const Node& node) : node_(node) {
  node.members();  // Fails if it is no object.
}

void Fields::read(const Node& node, const std::function<void(Fields&)>& read_keys) {
  Fields fields(node);
  read_keys(fields);
  fields.report(true);
}

void Fields::read_some(const Node& node, const std::function<void(Fields&)>& read_keys) {
  Fields fields(node);
  read_keys(fields);
  fields.report(false);
}

std::string Fields::mend_for(const std::string& key) const {
  constexpr size_t kFew = 3;
  if (known_.size() <= node_.state().most_keys_listed) return suggest(key, known_);
  return did_you_mean(key, known_)
      .value_or(fmt::format(R"(the nearest are "{}", and docs/{} has them all)",
                            join(nearest(key, known_, kFew), R"(", ")"), node_.page_));
}

void Fields::report(bool unknown_keys) const {
  Problems& problems = node_.problems();
  bool misspelt = false;
  for (const Node* object = &node_; unknown_keys && object != nullptr; object = object->overlay_.get()) {
    for (const Json::Member& member : *object->json_->as<Json::Object>()) {
      if (std::ranges::find(known_, member.key) != known_.end()) continue;
      // It was taken away.
      if (node_.overlay_ && !node_.has(member.key)) continue;
      const SourceLocation location{*object->file_, object->located_ ? member.offset : object->offset_};
      problems.add(
          fmt::format("{}: unknown key \"{}\"; {}", location.text(), member.key, mend_for(member.key)));
      misspelt = true;
    }
  }
  // A missing key is most often the misspelt one.
  if (misspelt) return;
  for (const std::string& message : missing_) {
    problems.add(fmt::format("{}: {}", node_.location().text(), message));
  }
}

void Fields::ignore(const char* key) {
  if (std::find(known_.begin(), known_.end(), key) == known_.end()) known_.emplace_back(key);
}

bool Fields::optional(const char* key, const Reader& read) {
  ignore(key);
  const std::optional<Node> value = node_.member(key);
  if (value) node_.problems().attempt([&] { read(*value); });
  return value.has_value();
}

bool Fields::required(const char* key, const Reader& read) {
  const bool present = optional(key, read);
  if (!present) lacks(fmt::format("the key \"{}\" is missing; add it", key));
  return present;
}

bool Fields::number(const char* key, double& value, Node::Range range) {
  return optional(key, [&](const Node& node) { value = node.number(range); });
}

bool Fields::boolean(const char* key, bool& value) {
  return optional(key, [&](const Node& node) { value = node.boolean(); });
}

bool Fields::seed(uint64_t& value) {
  constexpr int64_t kLargest = int64_t{1} << 53;
  return optional(
      "seed", [&](const Node& node) { value = static_cast<uint64_t>(node.integer(-kLargest, kLargest)); });
}

}  // namespace parallax
