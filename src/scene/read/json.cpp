#include "scene/read/json.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_set>

#include "base/limits.h"
#include "base/text.h"

namespace parallax {
namespace {

[[noreturn]] void refuse_encoding(const SourceLocation& location) {
  location.fail("this is not UTF-8 text; save the file as UTF-8");
}

// The parser reports values but not where they are, so this follows it through the text.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : text_(text), at_(text.size() - without_bom(text).size()) {}

  // Where the next token starts.
  size_t peek() {
    for (;;) {
      at_ = std::min(text_.find_first_not_of(" \t\r\n,:", at_), text_.size());
      const std::string_view rest = text_.substr(at_);
      if (!rest.starts_with("//") && !rest.starts_with("/*")) return at_;
      const size_t end = rest[1] == '/' ? rest.find_first_of("\r\n") : rest.find("*/", 2);
      if (end == std::string_view::npos) return at_;
      at_ += end + (rest[1] == '/' ? 0 : 2);
    }
  }

  // Steps over a token that the parser has accepted.
  size_t take() {
    const size_t start = peek();
    if (text_[at_] == '"') {
      for (++at_; text_[at_] != '"'; ++at_) at_ += text_[at_] == '\\' ? 1 : 0;
      ++at_;
    } else if (std::string_view("[]{}").find(text_[at_]) != std::string_view::npos) {
      ++at_;
    } else {
      at_ = text_.find_first_of(" \t\r\n,]}/", at_);
    }
    return start;
  }

 private:
  std::string_view text_;
  size_t at_;
};

class TreeBuilder final : public nlohmann::json::json_sax_t {
 public:
  explicit TreeBuilder(const std::shared_ptr<const SourceFile>& file) : file_(file), cursor_(file->text) {}
  Json take_root() { return std::move(root_); }

  bool null() override { return add(std::monostate()); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(int64_t value) override { return add(static_cast<double>(value)); }
  bool number_unsigned(uint64_t value) override { return add(static_cast<double>(value)); }
  bool number_float(double value, const std::string&) override { return add(value); }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(binary_t&) override { return false; }
  bool start_array(size_t) override { return open(Json::Array()); }
  bool start_object(size_t) override { return open(Json::Object()); }
  bool end_array() override { return close(); }
  bool end_object() override { return close(); }

  bool key(std::string& name) override {
    const size_t offset = cursor_.take();
    if (!open_.back().keys.insert(name).second) at(offset).fail("duplicate key \"{}\"; keep only one", name);
    std::get<Json::Object>(open_.back().container->value).push_back({std::move(name), offset, {}});
    return true;
  }

  bool parse_error(size_t, const std::string&, const nlohmann::json::exception& error) override {
    const std::string_view text = file_->text;
    const size_t offset = cursor_.peek();
    std::string_view cause = error.what();
    if (cause.find("UTF-8") != std::string_view::npos) {
      refuse_encoding(at(offset));
    }
    if (offset == text.size()) {
      at(offset).fail("{}", open_.empty() ? "the file is empty; it should hold a JSON object"
                                          : "the file ends early; add the missing ] or }");
    }
    const size_t before = offset == 0 ? 0 : text.find_last_not_of(" \t\r\n", offset - 1);
    if ((text[offset] == ']' || text[offset] == '}') && before < offset && text[before] == ',') {
      at(before).fail("a comma before {}; remove it", text[offset]);
    }
    if (text[offset] == '\'' || text.substr(offset).starts_with("\xe2\x80")) {
      at(offset).fail("invalid JSON: text goes between straight double quotes, \"like this\"");
    }
    if (cause.find("invalid literal") != std::string_view::npos) {
      at(offset).fail(
          "invalid JSON: a bare word or symbol; write a number, true, false, or text in double quotes");
    }
    // The library's message starts with its own identifier and position, and may quote a long token.
    const size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
    const bool lacks_comma = cause.ends_with("expected '}'") || cause.ends_with("expected ']'");
    at(offset).fail("invalid JSON: {}{}", cause.substr(0, std::min<size_t>(cause.find("; last read"), 120)),
                    lacks_comma ? "; is a comma missing before this?" : "");
  }

 private:
  struct Open {
    Json* container;
    std::unordered_set<std::string> keys;
  };

  SourceLocation at(size_t offset) const { return {file_, offset}; }

  Json& next_slot() {
    if (open_.empty()) return root_;
    auto& container = open_.back().container->value;
    if (auto* array = std::get_if<Json::Array>(&container)) return array->emplace_back();
    return std::get<Json::Object>(container).back().value;
  }

  template <typename T>
  bool add(T value) {
    latest_ = &next_slot();
    *latest_ = {std::move(value), cursor_.take()};
    return true;
  }

  template <typename T>
  bool open(T container) {
    add(std::move(container));
    if (open_.size() == limits::kJsonDepth) {
      at(latest_->offset).fail("nested too deeply; the limit is {} levels", limits::kJsonDepth);
    }
    open_.push_back({latest_, {}});
    return true;
  }

  bool close() {
    cursor_.take();
    open_.pop_back();
    return true;
  }

  std::shared_ptr<const SourceFile> file_;
  Cursor cursor_;
  Json root_;
  Json* latest_ = nullptr;
  std::vector<Open> open_;
};

}  // namespace

Json parse_json(const std::shared_ptr<const SourceFile>& file) {
  // The parser takes a zero byte for the end of a comment or of the file, and would miss what follows it.
  if (const size_t zero = file->text.find('\0'); zero < file->text.find_last_not_of('\0')) {
    refuse_encoding({file, zero});
  }
  TreeBuilder builder(file);
  nlohmann::json::sax_parse(file->text, &builder, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  return builder.take_root();
}

std::shared_ptr<const SourceFile> load_source(const fs::path& path) {
  return std::make_shared<const SourceFile>(path, read_file(path, limits::kJsonBytes));
}

}  // namespace parallax
