#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/color.h"
#include "base/geometry.h"
#include "base/limits.h"
#include "base/total.h"
#include "scene/read/clock.h"
#include "scene/read/json.h"
#include "scene/read/path_resolver.h"

namespace parallax {

struct Variable {
  std::shared_ptr<const Json> value;
  // The file that paths in the value are relative to.
  fs::path file;
  // The value was written in the file that uses it, so errors can point inside it.
  bool located = false;
};
using Variables = std::map<std::string, Variable, std::less<>>;

// What all the nodes of a scene share, whichever of its files they are in.
struct ReadState {
  Problems problems;
  PathResolver paths;
  Total values{limits::kJsonValues, "values", "each use of a variable or of a file counts, so use fewer"};
  Total points{limits::kScenePoints, "points in its outlines", "use fewer shapes, copies or ridges"};
  Total stops{limits::kSceneStops, "gradient stops", "use fewer gradients"};
  Total sprite_frames{limits::kSceneSpriteFrames, "sprite frames", "use fewer sprites or shorter animations"};
  // An unknown key's message lists up to so many others.
  size_t most_keys_listed = 8;
  // "portrait" or "square", when the scene is read for that shape; and which of them it was seen to have.
  std::string_view shape;
  std::set<std::string_view> shapes_seen;
};

// A JSON value on its way into a scene. Variables are substituted as it is read, and every accessor
// throws a located Error that says what was expected.
class Node {
 public:
  struct Range {
    double least = -limits::kCoordinate;
    double most = limits::kCoordinate;
    bool above_least = false;
    // A length of time or a moment may be text, too. A moment counts from the start of what it is in.
    enum class Unit { kNone, kSeconds, kMoment } unit = Unit::kNone;

    constexpr Range at_least(double value) const { return {value, most, false, unit}; }
  };

  // Without variables, braces in strings are plain text. The arguments must outlive the node.
  Node(const Json& json, const std::shared_ptr<const SourceFile>& file, ReadState& state,
       const Variables* variables = nullptr);
  Node with_variables(const Variables* variables) const;
  // Without a clock, times are numbers only.
  Node with_clock(const Clock* clock) const;
  const Clock* clock() const { return clock_; }
  // The same value, with its moments counted from this time of the scene.
  Node from_time(double origin) const;
  // A layer or a camera, with the keys in its "portrait" or "square" in place of its own, if the scene is
  // being read for that shape. Objects merge key by key, and null takes a key away.
  Node shaped() const;
  // Names the page of the manual that lists the keys of this value, and of those inside it.
  Node described_in(const char* page) const;

  template <typename T>
  bool is() const {
    return json_->as<T>() != nullptr;
  }
  bool has(std::string_view key) const;

  double number(Range range) const;
  double number() const { return number(Range()); }
  int64_t integer(int64_t least, int64_t most) const;
  bool boolean() const;
  Vec2 pair(Range range) const;
  Vec2 pair() const { return pair(Range()); }
  Vec2 pair_or_number(Range range) const;
  // [x, y, width, height].
  Rect rect(Range range) const;
  Color color() const;
  fs::path path() const;
  std::string text() const;

  // The text as literal pieces and, between them, the placeholders that `keep` accepts.
  struct Piece {
    std::string text;
    bool placeholder = false;
  };
  std::vector<Piece> pieces(const std::function<bool(std::string_view)>& keep) const;

  template <typename T>
  T choice(std::initializer_list<std::pair<const char*, T>> choices) const {
    std::vector<std::string> names;
    for (const auto& entry : choices) names.emplace_back(entry.first);
    return choices.begin()[choice_index(names)].second;
  }
  size_t choice_index(const std::vector<std::string>& names) const;

  // A list with from `least` to `most` items.
  size_t size(size_t least, size_t most) const;
  Node operator[](size_t index) const;
  // Reads every item, and goes on after one that is wrong.
  void each(size_t least, size_t most, const std::function<void(const Node&)>& read) const;
  // The same for an object whose keys are the user's own.
  void each_member(const std::function<void(const std::string&, const Node&)>& read) const;

  // A copy with every variable substituted, to be used as a variable itself.
  Variable to_variable() const;

  SourceLocation location() const { return {*file_, offset_}; }
  Problems& problems() const { return state_->problems; }
  ReadState& state() const { return *state_; }
  [[noreturn]] void expected(std::string_view what) const;

 private:
  friend class Fields;
  Node child(const Json& json, std::string_view key) const;
  const Json::Object& members() const;
  std::optional<Node> member(std::string_view key) const;
  Json substituted() const;

  const Json* json_;
  // The string "{name}" that stood here, if this is that variable's value.
  const Json* written_ = nullptr;
  std::string_view key_;
  const std::shared_ptr<const SourceFile>* file_;
  const fs::path* base_;
  size_t offset_;
  bool located_ = true;
  const Variables* variables_;
  ReadState* state_;
  const Clock* clock_ = nullptr;
  double origin_ = 0;
  const char* page_ = "scene.md";
  // An object whose keys replace this one's.
  std::shared_ptr<const Node> overlay_;
};

constexpr Node::Range kPositive{0, limits::kCoordinate, true};
constexpr Node::Range kNotNegative{0, limits::kCoordinate};
constexpr Node::Range kFraction{0, 1};
constexpr Node::Range kSeconds{0, limits::kSeconds, false, Node::Range::Unit::kSeconds};
constexpr Node::Range kSomeSeconds{0, limits::kSeconds, true, Node::Range::Unit::kSeconds};
constexpr Node::Range kMoment{-limits::kSeconds, limits::kSeconds, false, Node::Range::Unit::kMoment};
constexpr Node::Range kContent{-limits::kContentSide, limits::kContentSide};
constexpr Node::Range kContentSize{0, limits::kContentSide, true};

}  // namespace parallax
