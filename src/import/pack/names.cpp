#include "import/pack/names.h"

#include <algorithm>

#include "base/text.h"

namespace parallax {
namespace {

struct Words {
  double nearness;
  std::string_view list;
};

constexpr std::string_view kSkyWords = "sky skie backdrop skybox";
constexpr std::string_view kBack = "back background bg rear behind";
constexpr std::string_view kPreview =
    "preview sample screenshot thumbnail thumb cover mockup composite composed combined flat flattened full "
    "merged example demo orig original all complete";
constexpr std::string_view kSheet = "sheet spritesheet atlas tileset tilesheet";

// From here on, subjects stand on the ground.
constexpr double kHorizonRank = 3;
constexpr Words kSubjects[] = {
    {0, kSkyWords},
    {0.5, "star starfield nebula aurora"},
    {1, "sun moon planet"},
    {2, "cloud bird"},
    {kHorizonRank, "mountain mount peak glacier volcano skyline"},
    {4, "hill dune cliff mesa canyon sea ocean city building tower castle"},
    {5.5, "forest wood lake river house town village"},
    {6, "tree pine palm rock"},
    {8, "ground floor road land terrain fence"},
    {8.5, "bush bushe grass plant flower"},
};

// These move a subject nearer or farther.
constexpr Words kPlaces[] = {
    {-3, "farthest furthest"}, {-2.6, "far distant distance"},    {-2.4, kBack},
    {2.4, "near close"},       {3.1, "front fore foreground fg"}, {3.5, "nearest closest overlay"},
};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

// "farTrees_02" has "far", "trees" and "02".
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  char last = ' ';
  for (const char c : name) {
    const bool continues = is_digit(c) ? is_digit(last) : is_upper(last) || (is_lower(last) && is_lower(c));
    last = c;
    if (!is_digit(c) && !is_upper(c) && !is_lower(c)) continue;
    if (!continues) words.emplace_back();
    words.back() += lower_case({&c, 1});
  }
  return words;
}

// In the singular or the plural.
bool among(std::string_view word, std::string_view list) {
  return std::ranges::any_of(split(list, ' '), [&](std::string_view known) {
    return word.starts_with(known) && (word == known || word.substr(known.size()) == "s");
  });
}

}  // namespace

NameHints::NameHints(std::string_view name) {
  std::optional<double> subject;
  double place = 0;
  for (const std::string& word : words_of(name)) {
    if (is_digit(word.front())) numbers.push_back(parse_number(word).value_or(0));
    for (const Words& words : kSubjects) {
      if (among(word, words.list)) subject = words.nearness;
    }
    for (const Words& words : kPlaces) {
      if (among(word, words.list)) place = words.nearness;
    }
    sky = sky || among(word, kSkyWords) || among(word, kBack);
    preview = preview || among(word, kPreview);
    sprite_sheet = sprite_sheet || among(word, kSheet);
  }
  nearness = subject.value_or(nearness) + place;
  scenery = subject || place != 0;
  grounded = subject && *subject >= kHorizonRank;
  airborne = subject && *subject < kHorizonRank;
  sky = sky && !grounded;
}

}  // namespace parallax
