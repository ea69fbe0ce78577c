#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/source_location.h"

namespace parallax {

struct Tempo {
  double bpm = 120;
  double beats_per_bar = 4;
};

// What the words in a scene's times mean: "2 bars", "city+0.5", "boss.end - 1 beat" and "end".
class Clock {
 public:
  struct Time {
    double seconds = 0;
    // It starts with a shot's name or "end", so it is in the scene's time and not in a layer's own.
    bool named = false;
  };

  std::optional<Tempo> tempo;

  // A shot's name is known before its times are, so that a time that depends on itself can be told from a
  // misspelt one.
  void declare_shot(const std::string& name, const SourceLocation& location);
  void set_shot_start(const std::string& name, double time) { marks_[name] = time; }
  void set_shot_end(const std::string& name, double time) { marks_[name + ".end"] = time; }
  void set_end(double time) { marks_["end"] = time; }

  bool is_named(std::string_view text) const { return find_mark(text) != marks_.end(); }
  // Fails at `location` if the text is no time, or one that is not known yet.
  Time parse(std::string_view text, const SourceLocation& location) const;

 private:
  using Marks = std::map<std::string, std::optional<double>, std::less<>>;
  Marks::const_iterator find_mark(std::string_view text) const;
  std::optional<double> parse_length(std::string_view text, const SourceLocation& location) const;

  Marks marks_{{"end", std::nullopt}};
};

}  // namespace parallax
