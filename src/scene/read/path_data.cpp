#include <charconv>

#include "scene/read/readers.h"

namespace parallax {
namespace {

// SVG path data, without arcs.
class PathData {
 public:
  explicit PathData(const Node& node) : node_(node), text_(node.text()) {}

  Path parse() {
    while (more()) {
      if (const char c = text_[at_]; (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z')) {
        relative_ = c >= 'a';
        command_ = static_cast<char>(relative_ ? c - 'a' + 'A' : c);
        ++at_;
      }
      if (path_.verbs().empty() && command_ != 'M') fail("path data must start with M");
      const size_t points = path_.points().size();
      run_command();
      node_.state().points.add(path_.points().size() - points, node_.location());
      if (path_.points().size() > limits::kPoints) {
        fail(fmt::format("the limit is {} points", limits::kPoints));
      }
      if (std::max(std::abs(pen_.x), std::abs(pen_.y)) > limits::kContentSide) {
        fail(fmt::format("the path goes past ±{:g}, which is the limit", limits::kContentSide));
      }
    }
    return std::move(path_);
  }

 private:
  void run_command() {
    if (command_ == 'M') {
      path_.move_to(start_ = point());
      command_ = 'L';
    } else if (command_ == 'L') {
      path_.line_to(point());
    } else if (command_ == 'H' || command_ == 'V') {
      const int axis = command_ == 'H' ? 0 : 1;
      Vec2 to = pen_;
      to[axis] = number() + (relative_ ? pen_[axis] : 0);
      path_.line_to(to);
    } else if (command_ == 'Q' || command_ == 'T') {
      control_ = command_ == 'Q' ? point() : reflected_after("QT");
      path_.quad_to(control_, point());
    } else if (command_ == 'C' || command_ == 'S') {
      const Vec2 first = command_ == 'C' ? point() : reflected_after("CS");
      control_ = point();
      path_.cubic_to(first, control_, point());
    } else if (command_ == 'Z') {
      path_.close();
      path_.move_to(start_);
      command_ = 0;
    } else {
      fail(
          "expected one of the commands M, L, H, V, Q, T, C, S and Z; for arcs, use an SVG file as an "
          "\"image\"");
    }
    pen_ = path_.points().back();
    previous_ = command_;
  }

  // A shorthand curve leaves the way that the curve before it arrived.
  Vec2 reflected_after(std::string_view commands) const {
    return commands.find(previous_) != std::string_view::npos ? pen_ * 2 - control_ : pen_;
  }

  bool more() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n,", at_), text_.size());
    return at_ < text_.size();
  }

  double number() {
    if (more() && text_[at_] == '+') ++at_;
    double value = 0;
    const auto [end, error] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), value);
    if (error != std::errc() || !(std::abs(value) <= limits::kContentSide)) fail("expected a number");
    at_ = static_cast<size_t>(end - text_.data());
    return value;
  }

  Vec2 point() { return Vec2{number(), number()} + (relative_ ? pen_ : Vec2{}); }

  [[noreturn]] void fail(std::string_view what) const {
    node_.location().fail("in \"path\", at character {}: {}", at_ + 1, what);
  }

  const Node& node_;
  std::string text_;
  size_t at_ = 0;
  char command_ = 0;
  char previous_ = 0;
  Vec2 control_;
  bool relative_ = false;
  Vec2 pen_;
  Vec2 start_;
  Path path_;
};

}  // namespace

Path read_path_data(const Node& node) { return PathData(node).parse(); }

}  // namespace parallax
