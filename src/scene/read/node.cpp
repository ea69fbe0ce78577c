#include "scene/read/node.h"

#include <algorithm>

#include "base/text.h"
#include "base/time.h"

namespace parallax {
namespace {

constexpr size_t kBytesPerValue = 16;

std::string describe(const Json& json) {
  constexpr size_t kLongestQuote = 60;
  if (const auto* flag = json.as<bool>()) return fmt::format("{}", *flag);
  if (const auto* number = json.as<double>()) return fmt::format("{}", *number);
  if (const auto* text = json.as<std::string>()) {
    return text->size() > kLongestQuote ? "a long text" : fmt::format("the text \"{}\"", *text);
  }
  if (const auto* items = json.as<Json::Array>()) return fmt::format("a list of {}", items->size());
  return json.as<Json::Object>() != nullptr ? "an object" : "null";
}

std::string describe(Node::Range range) {
  if (range.above_least) return fmt::format("above {:g} and at most {:g}", range.least, range.most);
  return fmt::format("from {:g} to {:g}", range.least, range.most);
}

}  // namespace

Node::Node(const Json& json, const std::shared_ptr<const SourceFile>& file, ReadState& state,
           const Variables* variables)
    : json_(&json),
      file_(&file),
      base_(&file->path),
      offset_(json.offset),
      variables_(variables),
      state_(&state) {
  state.values.add(file->text.size() / kBytesPerValue, location());
}

Node Node::with_variables(const Variables* variables) const {
  Node node = *this;
  node.variables_ = variables;
  return node;
}

Node Node::described_in(const char* page) const {
  Node node = *this;
  node.page_ = page;
  return node;
}

Node Node::with_clock(const Clock* clock) const {
  Node node = *this;
  node.clock_ = clock;
  return node;
}

Node Node::from_time(double origin) const {
  Node node = *this;
  node.origin_ = origin;
  return node;
}

Node Node::child(const Json& json, std::string_view key) const {
  Node node = *this;
  node.json_ = &json;
  node.written_ = nullptr;
  node.overlay_ = nullptr;
  node.key_ = key;
  if (located_) node.offset_ = json.offset;
  const auto* text = json.as<std::string>();
  if (variables_ == nullptr || text == nullptr || !text->starts_with('{') || !text->ends_with('}')) {
    return node;
  }
  const auto found = variables_->find(std::string_view(*text).substr(1, text->size() - 2));
  if (found == variables_->end()) return node;
  const Variable& variable = found->second;
  node.json_ = variable.value.get();
  node.written_ = &json;
  node.base_ = &variable.file;
  node.located_ = variable.located && located_;
  node.variables_ = nullptr;  // A substituted value is never expanded again.
  return node;
}

void Node::expected(std::string_view what) const {
  // A mistyped variable is the likelier mistake, and reading the text reports it.
  if (is<std::string>()) text();
  const std::string input = key_.empty() ? "this" : fmt::format("\"{}\"", key_);
  const std::string source =
      written_ != nullptr ? fmt::format(" (the value of {})", *written_->as<std::string>()) : "";
  location().fail("{} must be {}, not {}{}", input, what, describe(*json_), source);
}

bool Node::has(std::string_view key) const { return member(key).has_value(); }

std::optional<Node> Node::member(std::string_view key) const {
  const auto* all = json_->as<Json::Object>();
  if (all == nullptr) return std::nullopt;
  const auto found = std::ranges::find(*all, key, &Json::Member::key);
  std::optional<Node> own =
      found != all->end() ? std::optional(child(found->value, found->key)) : std::nullopt;
  std::optional<Node> other = overlay_ ? overlay_->member(key) : std::nullopt;
  if (!other) return own;
  if (other->is<std::monostate>()) return std::nullopt;
  // A wave is one value, though it is written as an object.
  const auto merges = [](const Node& node) { return node.is<Json::Object>() && !node.has("wave"); };
  if (!own || !merges(*own) || !merges(*other)) return other;
  own->overlay_ = std::make_shared<const Node>(*other);
  return own;
}

Node Node::shaped() const {
  Node node = *this;
  for (const std::string_view shape : {"portrait", "square"}) {
    const std::optional<Node> keys = member(shape);
    if (!keys) continue;
    state_->shapes_seen.insert(shape);
    if (shape != state_->shape) continue;
    if (!keys->is<Json::Object>()) keys->expected("an object of keys");
    if (keys->has("portrait") || keys->has("square")) {
      keys->location().fail(R"("portrait" and "square" cannot be inside each other; put them side by side)");
    }
    node.overlay_ = std::make_shared<const Node>(*keys);
  }
  return node;
}

double Node::number(Range range) const {
  double value = 0;
  if (is<std::string>() && range.unit != Range::Unit::kNone && clock_ != nullptr) {
    const Clock::Time time = clock_->parse(text(), location());
    value =
        time.named && range.unit == Range::Unit::kMoment ? time_since(origin_, time.seconds) : time.seconds;
  } else {
    if (!is<double>()) expected("a number");
    value = *json_->as<double>();
  }
  if (value < range.least || value > range.most || (range.above_least && value == range.least)) {
    if (is<std::string>()) {
      location().fail(R"("{}" comes to {:g} s here, and "{}" must be {})", text(), value, key_,
                      describe(range));
    }
    expected(describe(range));
  }
  return value;
}

int64_t Node::integer(int64_t least, int64_t most) const {
  const double value = number({static_cast<double>(least), static_cast<double>(most)});
  if (value != std::floor(value)) expected("a whole number");
  return static_cast<int64_t>(value);
}

bool Node::boolean() const {
  if (!is<bool>()) expected("true or false");
  return *json_->as<bool>();
}

Vec2 Node::pair(Range range) const {
  const auto* items = json_->as<Json::Array>();
  if (items == nullptr || items->size() != 2) expected("a pair of numbers, [x, y]");
  return {(*this)[0].number(range), (*this)[1].number(range)};
}

Vec2 Node::pair_or_number(Range range) const {
  if (is<Json::Array>()) return pair(range);
  if (!is<double>()) expected("a number or a pair of numbers");
  return {number(range), number(range)};
}

Rect Node::rect(Range range) const {
  const auto* items = json_->as<Json::Array>();
  if (items == nullptr || items->size() != 4) expected("[x, y, width, height]");
  const Range side{0, range.most, true};
  const Vec2 low{(*this)[0].number(range), (*this)[1].number(range)};
  return {low, low + Vec2{(*this)[2].number(side), (*this)[3].number(side)}};
}

Color Node::color() const {
  constexpr std::string_view kForms =
      R"(a colour: "#rrggbb", "#rrggbbaa", a CSS name, [r, g, b] or [r, g, b, a])";
  if (is<std::string>()) {
    const std::string name = text();
    if (const std::optional<Color> color = parse_color(name)) return *color;
    if (parse_color("#" + name)) location().fail("unknown colour \"{0}\"; did you mean \"#{0}\"?", name);
    if (const auto guess = did_you_mean(name, color_names())) {
      location().fail("unknown colour \"{}\"; {}", name, *guess);
    }
  }
  const auto* items = json_->as<Json::Array>();
  if (items == nullptr || items->size() < 3 || items->size() > 4) expected(kForms);
  Color color;
  for (size_t i = 0; i < items->size(); ++i) color[static_cast<int>(i)] = (*this)[i].number({0, 255});
  return color;
}

fs::path Node::path() const {
  std::string name = is<std::string>() ? text() : "";
  if (name.empty() || name.find('\0') != std::string::npos) expected("a file name");
  std::replace(name.begin(), name.end(), '\\', '/');  // As typed on Windows.
  if (std::ranges::count(name, '/') > limits::kFoldersInName) {
    location().fail("the file's name has too many folders in it; the limit is {}", limits::kFoldersInName);
  }
  // A file that only one shape uses may never be opened.
  return state_->paths.resolve(base_->parent_path() / name, location(), problems(), !state_->shape.empty());
}

std::string Node::text() const { return pieces(nullptr).front().text; }

std::vector<Node::Piece> Node::pieces(const std::function<bool(std::string_view)>& keep) const {
  const auto as_text = [](const Json& json) -> std::optional<std::string> {
    if (const auto* text = json.as<std::string>()) return *text;
    if (json.as<double>() != nullptr || json.as<bool>() != nullptr) return describe(json);
    return std::nullopt;
  };
  const std::optional<std::string> whole = as_text(*json_);
  if (!whole || (!is<std::string>() && written_ == nullptr)) expected("text in double quotes");
  state_->values.add(whole->size() / kBytesPerValue, location());
  if (variables_ == nullptr) return {{*whole}};
  const Template parsed = parse_template(*whole);
  if (parsed.mistake) location().fail("{}", *parsed.mistake);
  std::vector<Piece> pieces{{parsed.literals.front()}};
  for (size_t i = 0; i < parsed.names.size(); ++i) {
    const std::string& name = parsed.names[i];
    if (const auto found = variables_->find(name); found != variables_->end()) {
      const std::optional<std::string> value = as_text(*found->second.value);
      if (!value) {
        location().fail("{{{}}} is {}, which cannot go inside text", name, describe(*found->second.value));
      }
      state_->values.add(value->size() / kBytesPerValue, location());
      pieces.back().text += *value;
    } else if (keep && keep(name)) {
      pieces.insert(pieces.end(), {{name, true}, {}});
    } else {
      const std::vector<std::string> names = names_of(*variables_);
      location().fail("unknown variable \"{}\"; {}", name,
                      names.empty()
                          ? "give it a default under \"variables\", or write {{ and }} for literal braces"
                          : suggest(name, names));
    }
    pieces.back().text += parsed.literals[i + 1];
  }
  return pieces;
}

size_t Node::choice_index(const std::vector<std::string>& names) const {
  if (!is<std::string>()) expected(fmt::format("one of \"{}\"", join(names, "\", \"")));
  const std::string name = text();
  const auto found = std::find(names.begin(), names.end(), lower_case(trim(name)));
  if (found == names.end()) location().fail("unknown {} \"{}\"; {}", key_, name, suggest(name, names));
  return static_cast<size_t>(found - names.begin());
}

size_t Node::size(size_t least, size_t most) const {
  const auto* items = json_->as<Json::Array>();
  if (items == nullptr) expected("a list");
  if (items->size() < least || items->size() > most) {
    expected(least == most           ? fmt::format("a list of {}", least)
             : items->size() < least ? fmt::format("a list of at least {}", least)
                                     : fmt::format("a list of at most {}", most));
  }
  state_->values.add(items->size(), location());
  return items->size();
}

Node Node::operator[](size_t index) const { return child((*json_->as<Json::Array>())[index], key_); }

void Node::each(size_t least, size_t most, const std::function<void(const Node&)>& read) const {
  const size_t count = size(least, most);
  for (size_t i = 0; i < count; ++i) problems().attempt([&] { read((*this)[i]); });
}

const Json::Object& Node::members() const {
  if (!is<Json::Object>()) expected("an object");
  state_->values.add(json_->as<Json::Object>()->size(), location());
  return *json_->as<Json::Object>();
}

void Node::each_member(const std::function<void(const std::string&, const Node&)>& read) const {
  if (overlay_) return overlay_->each_member(read);
  for (const Json::Member& entry : members()) {
    problems().attempt([&] { read(entry.key, child(entry.value, entry.key)); });
  }
}

Json Node::substituted() const {
  if (is<std::string>()) return {text(), offset_};
  if (is<Json::Array>()) {
    Json::Array items;
    each(0, limits::kJsonValues, [&](const Node& item) { items.push_back(item.substituted()); });
    return {std::move(items), offset_};
  }
  if (!is<Json::Object>()) return {json_->value, offset_};
  Json::Object members;
  each_member([&](const std::string& key, const Node& value) {
    members.push_back({key, value.offset_, value.substituted()});
  });
  return {std::move(members), offset_};
}

Variable Node::to_variable() const { return {std::make_shared<const Json>(substituted()), *base_}; }

}  // namespace parallax
