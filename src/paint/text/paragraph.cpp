#include "paint/text/paragraph.h"

#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "paint/text/boundaries.h"

namespace parallax {
namespace {

constexpr char16_t kSoftHyphen = u'\u00AD';

// Their letters join, or hang from one line.
bool is_cursive(int script) {
  constexpr std::array kScripts{
      USCRIPT_ARABIC,  USCRIPT_SYRIAC,     USCRIPT_MONGOLIAN,       USCRIPT_NKO,
      USCRIPT_MANDAIC, USCRIPT_ADLAM,      USCRIPT_HANIFI_ROHINGYA, USCRIPT_PHAGS_PA,
      USCRIPT_BENGALI, USCRIPT_DEVANAGARI, USCRIPT_GURMUKHI};
  return std::ranges::find(kScripts, script) != kScripts.end();
}

// A soft hyphen, a mark of direction, or the like.
bool is_invisible(std::u16string_view grapheme) {
  return grapheme.size() == 1 && u_hasBinaryProperty(grapheme[0], UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

void add_glyph(Cluster& cluster, const Font::Shaped& shaped) {
  const Vec2 offset = shaped.offset + Vec2{cluster.advance, 0};
  cluster.advance += shaped.advance;
  if (!shaped.glyph || shaped.glyph->bounds.empty()) return;
  cluster.glyphs.push_back({shaped.glyph, offset});
  cluster.bounds = cluster.bounds.including(transformed(shaped.glyph->bounds, {1, 1}, offset));
}

}  // namespace

Paragraph::Paragraph(std::string_view text, const FontList& fonts, const ShapingOptions& options)
    : text_(to_utf16(text)), fonts_(&fonts), options_(options) {
  for (const size_t start : boundaries(text_, Boundary::kGrapheme)) graphemes_.push_back({start});
  for (size_t i = 0; i < size(); ++i) {
    const std::u16string_view letter = text_of(i, i + 1);
    graphemes_[i].font = i > 0 && is_invisible(letter) ? graphemes_[i - 1].font : &fonts.font_for(letter);
    graphemes_[i].space = letter.size() == 1 && u_isWhitespace(letter[0]) != 0;
  }
  find_directions();
  find_scripts();
  find_breaks();
  measure();
}

std::u16string_view Paragraph::text_of(size_t begin, size_t end) const {
  return std::u16string_view(text_).substr(graphemes_[begin].start,
                                           graphemes_[end].start - graphemes_[begin].start);
}

// The first letter sets the paragraph's direction, except that an Arabic line may well start with "Steam".
void Paragraph::find_directions() {
  const std::unique_ptr<UBiDi, void (*)(UBiDi*)> bidi(ubidi_open(), ubidi_close);
  UErrorCode status = U_ZERO_ERROR;
  const auto resolve = [&](UBiDiLevel level) {
    ubidi_setPara(bidi.get(), text_.data(), static_cast<int32_t>(text_.size()), level, nullptr, &status);
    if (U_FAILURE(status) != 0) throw std::bad_alloc();
  };
  resolve(UBIDI_DEFAULT_LTR);
  if (fonts_->language().right_to_left && ubidi_getDirection(bidi.get()) == UBIDI_MIXED) resolve(UBIDI_RTL);
  right_to_left_ = ubidi_getParaLevel(bidi.get()) % 2 != 0;
  for (size_t i = 0; i < size(); ++i) {
    graphemes_[i].level = ubidi_getLevelAt(bidi.get(), static_cast<int32_t>(graphemes_[i].start));
  }
}

// Spaces, digits and punctuation take the script before them, or at the start the one after them.
void Paragraph::find_scripts() {
  int script = USCRIPT_COMMON;
  for (size_t i = 0; i < size(); ++i) {
    Grapheme& grapheme = graphemes_[i];
    const UChar32 character = first_character(text_of(i, i + 1));
    UErrorCode status = U_ZERO_ERROR;
    if (const UScriptCode own = uscript_getScript(character, &status); own > USCRIPT_INHERITED) {
      for (size_t before = 0; script == USCRIPT_COMMON && before < i; ++before)
        graphemes_[before].script = own;
      script = own;
    }
    grapheme.script = script;
    const bool follows_cursive = i > 0 && graphemes_[i - 1].cursive;
    grapheme.cursive =
        is_invisible(text_of(i, i + 1)) ? follows_cursive : is_cursive(script) && u_isalpha(character) != 0;
    grapheme.joined_from = grapheme.cursive && follows_cursive ? graphemes_[i - 1].joined_from : i;
  }
}

// A word starts after a space. Where there are none, as in Thai and Japanese, ICU's dictionaries say where.
void Paragraph::find_breaks() {
  const std::string& language = fonts_->language().tag;
  const std::vector<size_t> lines = boundaries(text_, Boundary::kLine, language);
  const std::vector<size_t> words =
      options_.find_words ? boundaries(text_, Boundary::kWord, language) : std::vector<size_t>();
  graphemes_.front().starts_word = graphemes_.back().may_start_line = true;
  for (size_t i = 1; i < size(); ++i) {
    Grapheme& grapheme = graphemes_[i];
    grapheme.may_start_line = std::ranges::binary_search(lines, grapheme.start);
    const int before = u_getIntPropertyValue(first_character(text_of(i - 1, i)), UCHAR_LINE_BREAK);
    const bool compound = before == U_LB_HYPHEN || before == U_LB_BREAK_AFTER || before == U_LB_BREAK_SYMBOLS;
    grapheme.starts_word =
        grapheme.may_start_line &&
        (graphemes_[i - 1].space || (!compound && std::ranges::binary_search(words, grapheme.start)));
  }
}

void Paragraph::measure() {
  std::vector<double> advances(size());
  for (const Cluster& cluster : shape(whole())) {
    advances[cluster.grapheme] = cluster.advance;
    ink_ = ink_.including(cluster.bounds);
  }
  for (size_t i = 0; i < size(); ++i) {
    const bool gap = advances[i] != 0 && graphemes_[i].joined_from == i;
    graphemes_[i + 1].advance_before = graphemes_[i].advance_before + advances[i];
    graphemes_[i + 1].gaps_before = graphemes_[i].gaps_before + (gap ? 1 : 0);
  }
}

bool Paragraph::takes_hyphen(size_t end) const {
  return end > 0 && end < size() && text_of(end - 1, end).starts_with(kSoftHyphen);
}

Cluster Paragraph::hyphen(size_t end) const {
  Cluster cluster{.grapheme = end - 1, .joined_from = end - 1};
  for (const Font::Shaped& shaped : fonts_->font_for(u"-").shape({.line = u"-", .end = 1})) {
    add_glyph(cluster, shaped);
  }
  return cluster;
}

std::vector<Paragraph::Range> Paragraph::wrap(double width, double spacing, bool cut_words) const {
  constexpr double kRoundingError = 1e-9;
  const auto measured = [&](size_t begin, size_t end) {
    const int gaps = std::max(graphemes_[end].gaps_before - graphemes_[begin].gaps_before - 1, 0);
    return Range{begin, end,
                 graphemes_[end].advance_before - graphemes_[begin].advance_before + gaps * spacing};
  };
  const auto fits = [&](const Range& range) { return range.width <= width + kRoundingError; };
  std::vector<Range> lines;
  size_t begin = 0;
  do {
    // The best line so far, and where the next would begin. Spaces at a line's end take no room.
    Range best{begin, begin};
    size_t next = begin;
    Range trial = best;
    for (size_t end = begin + 1; end <= size(); ++end) {
      const Range shorter = trial;
      if (!graphemes_[end - 1].space) trial = measured(begin, end);
      if (!fits(trial) && next > begin) break;
      if (!fits(trial) && cut_words && shorter.end > begin && trial.width > shorter.width) {
        best = shorter;
        next = end - 1;
        break;
      }
      if (!graphemes_[end].may_start_line) continue;
      Range ended = trial;
      if (takes_hyphen(trial.end)) ended.width += spacing + hyphen(trial.end).advance;
      if (fits(ended) || next == begin) {
        best = ended;
        next = end;
      }
    }
    lines.push_back(best);
    begin = next;
  } while (begin < size());
  return lines;
}

std::vector<Cluster> Paragraph::shape(const Range& range) const {
  const size_t origin = graphemes_[range.begin].start;
  std::vector<Cluster> clusters;
  for (size_t begin = range.begin, end = begin; begin < range.end; begin = end) {
    const Grapheme& first = graphemes_[begin];
    while (end < range.end && graphemes_[end].font == first.font && graphemes_[end].script == first.script &&
           graphemes_[end].level == first.level) {
      ++end;
    }
    const GlyphRun run{.line = text_of(range.begin, range.end),
                       .begin = first.start - origin,
                       .end = graphemes_[end].start - origin,
                       .script = uscript_getShortName(static_cast<UScriptCode>(first.script)),
                       .right_to_left = first.level % 2 != 0,
                       .language = fonts_->language().tag,
                       .ligatures = options_.ligatures || is_cursive(first.script),
                       .even_digits = options_.even_digits};
    const auto earlier = std::ssize(clusters);
    for (const Font::Shaped& shaped : first.font->shape(run)) {
      const size_t index = std::ranges::upper_bound(graphemes_, origin + shaped.start, {}, &Grapheme::start) -
                           graphemes_.begin() - 1;
      if (clusters.empty() || clusters.back().grapheme != index) {
        clusters.push_back({.grapheme = index,
                            .joined_from = graphemes_[index].joined_from,
                            .starts_word = graphemes_[index].starts_word});
      }
      add_glyph(clusters.back(), shaped);
    }
    if (run.right_to_left) std::reverse(clusters.begin() + earlier, clusters.end());
  }
  return clusters;
}

Line Paragraph::line(const Range& range, double spacing) const {
  Line line{shape(range)};
  if (range.end > range.begin && takes_hyphen(range.end)) line.clusters.push_back(hyphen(range.end));
  std::vector<UBiDiLevel> levels;
  levels.reserve(line.clusters.size());
  for (const Cluster& cluster : line.clusters) levels.push_back(graphemes_[cluster.grapheme].level);
  std::vector<int32_t> left_to_right(levels.size());
  ubidi_reorderVisual(levels.data(), static_cast<int32_t>(levels.size()), left_to_right.data());
  const Cluster* before = nullptr;
  for (const int32_t index : left_to_right) {
    Cluster& cluster = line.clusters[index];
    if (cluster.advance != 0) {
      if (before != nullptr && before->joined_from != cluster.joined_from) line.width += spacing;
      before = &cluster;
    }
    cluster.x = line.width;
    line.width += cluster.advance;
  }
  return line;
}

void check_characters(std::string_view text, const FontList& fonts) {
  const std::u16string wide = to_utf16(text);
  const std::vector<size_t> starts = boundaries(wide, Boundary::kGrapheme);
  for (size_t i = 0; i + 1 < starts.size(); ++i) {
    fonts.font_for(std::u16string_view(wide).substr(starts[i], starts[i + 1] - starts[i]));
  }
}

}  // namespace parallax
