// Text is painted in passes: its plate, all the shadows, all the outlines, all the letters, and last the
// colour glyphs. So no letter's outline covers its neighbour, and joins stay whole.
//
// A reveal cuts the text into pieces (letters, words or lines). Those that have arrived are kept in batches,
// whose pages are painted once; only the rest are painted anew in a frame. Once all have arrived, the text is
// the same picture as without a reveal.
#include "paint/text/lettering.h"

#include <map>
#include <span>

#include "paint/figures.h"
#include "paint/outline.h"
#include "paint/text/overlay.h"

namespace parallax {
namespace {

using Letters = std::span<const Typeset::Letter>;

// The shadow, the outline and the letters themselves. Those that the text lacks are empty.
using Figures = std::array<Figure, 3>;

// Makes the figures of any of a text's letters. Each glyph's outline is worked out once.
class FigureMaker {
 public:
  FigureMaker(const Text& text, double size) : text_(text), size_(size), shrunk_(size / text.size) {}

  Figures figures_of(Letters letters) {
    Figure shadow{{}, text_.shadow_fill.value_or(text_.fill), {}, text_.shadow_blur * shrunk_};
    Figure rim{{}, text_.outline_fill};
    Figure body{{}, text_.fill};
    const Vec2 scale{size_, size_};
    for (const Typeset::Letter& letter : letters) {
      for (const auto& [glyph, offset] : letter.cluster.glyphs) {
        const Vec2 origin = letter.origin + offset * size_;
        body.path.append(glyph->outline, origin, scale);
        const Outlined* outlined =
            text_.outline_width > 0 && !glyph->picture ? &outlined_of(*glyph) : nullptr;
        if (outlined != nullptr) rim.path.append(outlined->rim, origin, scale);
        check_points(std::ssize(body.path.points()) + std::ssize(rim.path.points()) +
                     std::ssize(shadow.path.points()));
        if (!text_.shadow_fill) continue;
        shadow.path.append(outlined != nullptr ? outlined->whole : glyph->outline,
                           origin + text_.shadow_offset * shrunk_, scale);
      }
    }
    return {std::move(shadow), std::move(rim), std::move(body)};
  }

 private:
  // In ems.
  struct Outlined {
    Path rim;
    // The rim with the letter inside it.
    Path whole;
  };

  const Outlined& outlined_of(const Glyph& glyph) {
    const auto [entry, is_new] = outlined_.try_emplace(&glyph);
    if (!is_new) return entry->second;
    // The stroker cuts curves by their size in pixels, and this is fine enough for the largest title.
    const double size = std::min(size_, 64.0);
    Path letter;
    letter.append(glyph.outline, {}, {size, size});
    const Path rim = stroke(letter, 2 * text_.outline_width * size / text_.size, true);
    entry->second.rim.append(rim, {}, {1 / size, 1 / size});
    if (text_.shadow_fill) entry->second.whole.append(united(letter, rim), {}, {1 / size, 1 / size});
    return entry->second;
  }

  const Text& text_;
  double size_;
  double shrunk_;
  std::map<const Glyph*, Outlined> outlined_;
};

std::vector<Part> color_glyphs(Letters letters, double size) {
  std::vector<Part> parts;
  for (const Typeset::Letter& letter : letters) {
    for (const auto& [glyph, offset] : letter.cluster.glyphs) {
      if (glyph->picture)
        parts.push_back({moved(glyph->picture, letter.origin + offset * size, {size, size})});
    }
  }
  return parts;
}

Rect ink_of(Letters letters, double size) {
  Rect ink;
  for (const Typeset::Letter& letter : letters) {
    ink = ink.including(transformed(letter.cluster.bounds, {size, size}, letter.origin));
  }
  return ink;
}

std::vector<Figure> plate_of(const Typeset& set, const Text& text) {
  if (!text.background || ink_of(set.letters, set.size).empty()) return {};
  return {{Path::rectangle(set.plate, text.background->radius), text.background->fill}};
}

Painter whole_painter(const Typeset& set, const Text& text, const Figures& passes) {
  std::vector<Figure> figures = plate_of(set, text);
  figures.insert(figures.end(), passes.begin(), passes.end());
  return [plain = figure_painter(std::move(figures), set.box),
          colored = color_glyphs(set.letters, set.size)](const Moment& moment) {
    Appearance appearance = plain(moment);
    appearance.parts.insert(appearance.parts.end(), colored.begin(), colored.end());
    return appearance;
  };
}

// Spaces go with the piece before them.
std::vector<Letters> pieces_of(Letters letters, Text::Reveal::By by) {
  using By = Text::Reveal::By;
  std::vector<Letters> pieces;
  bool due = true;
  for (size_t i = 0; i < letters.size(); ++i) {
    due = due || by == By::kLetter ||
          (by == By::kWord ? letters[i].cluster.starts_word : letters[i].line != letters[i - 1].line);
    if (due && !letters[i].cluster.glyphs.empty()) {
      pieces.push_back(letters.subspan(i, 1));
      due = false;
    } else if (!pieces.empty()) {
      pieces.back() = {pieces.back().data(), pieces.back().size() + 1};
    }
  }
  return pieces;
}

Letters from_to(Letters first, Letters last) { return {first.data(), last.data() + last.size()}; }

class Revealer {
 public:
  Revealer(const Typeset& set, const Text& text, const Figures& figures, FigureMaker& maker)
      : reveal_(*text.reveal),
        whole_(whole_painter(set, text, figures)),
        plate_(figure_painter(plate_of(set, text))) {
    // A gradient runs across the whole text, not across each piece.
    const std::array across{figures[0].path.bounds(), figures[1].path.bounds(), figures[2].path.bounds()};
    const auto passes_of = [&](Letters letters) {
      Passes passes;
      for (Figure& figure : maker.figures_of(letters)) {
        figure.gradient_box = across[passes.size()];
        passes.push_back(figure_painter({std::move(figure)}));
      }
      passes.emplace_back([parts = color_glyphs(letters, set.size)](const Moment&) {
        return Appearance{{}, parts};
      });
      return passes;
    };
    const std::vector<Letters> pieces = pieces_of(set.letters, reveal_.by);
    const auto are_joined = [&](size_t a, size_t b) {
      const Typeset::Letter& one = pieces[a].front();
      const Typeset::Letter& other = pieces[b].front();
      return reveal_.by == Text::Reveal::By::kLetter && one.line == other.line &&
             one.cluster.joined_from == other.cluster.joined_from &&
             one.cluster.grapheme < other.cluster.grapheme;
    };
    for (size_t first = 0, last = 0; first < pieces.size(); first = ++last) {
      while (last + 1 < pieces.size() && are_joined(last, last + 1)) ++last;
      const Vec2 centre = ink_of(from_to(pieces[first], pieces[last]), set.size).centre();
      for (size_t i = first; i <= last; ++i) pieces_.push_back({passes_of(pieces[i]), first, last, centre});
    }
    for (size_t i = 0; i + kBatch <= pieces.size(); i += kBatch) {
      batches_.push_back(passes_of(from_to(pieces[i], pieces[i + kBatch - 1])));
    }
  }

  Appearance operator()(const Moment& moment, double age) const {
    Appearance appearance = whole_(moment);
    const auto has_arrived = [&](const Piece& piece) { return progress(piece.first, piece.last, age) == 1; };
    const size_t arrived = std::ranges::partition_point(pieces_, has_arrived) - pieces_.begin();
    if (arrived == pieces_.size()) return appearance;
    appearance.reach = appearance.bounds();
    std::vector<Part>& parts = appearance.parts;
    parts.clear();
    const auto add = [&](const std::vector<Part>& more) {
      parts.insert(parts.end(), more.begin(), more.end());
    };
    Overlay plate;
    plate.add(plate_(moment).parts, {}, 1, progress(0, 0, age));
    add(plate.parts());
    for (size_t pass = 0; pass < pieces_.front().passes.size(); ++pass) {
      size_t i = 0;
      for (; i + kBatch <= arrived; i += kBatch) add(batches_[i / kBatch][pass](moment).parts);
      Overlay rest;
      for (; i < pieces_.size() && progress(i, i, age) > 0; ++i) {
        const Piece& piece = pieces_[i];
        const double left = 1 - progress(piece.first, piece.last, age);
        // It slows as it arrives.
        const double away = left * left * left;
        const double scale = 1 + (reveal_.scale - 1) * away;
        rest.add(piece.passes[pass](moment).parts, piece.centre * (1 - scale) + reveal_.offset * away, scale,
                 progress(i, i, age));
      }
      add(rest.parts());
    }
    return appearance;
  }

 private:
  static constexpr size_t kBatch = 8;
  using Passes = std::vector<Painter>;

  struct Piece {
    Passes passes;
    // Letters that are joined appear one by one, but move as one: the pieces from `first` to `last`.
    size_t first = 0;
    size_t last = 0;
    Vec2 centre;
  };

  // From 0, before the first of these pieces starts, to 1, when the last has arrived.
  double progress(size_t first, size_t last, double age) const {
    constexpr double kRoundingError = 1e-9;
    const double start = reveal_.stagger * static_cast<double>(first);
    const double end = reveal_.stagger * static_cast<double>(last) + reveal_.duration;
    if (age >= end - kRoundingError) return 1;
    return age <= start ? 0 : (age - start) / (end - start);
  }

  Text::Reveal reveal_;
  Painter whole_;
  Painter plate_;
  std::vector<Piece> pieces_;
  // The pieces again, kBatch at a time.
  std::vector<Passes> batches_;
};

}  // namespace

Lettering lettering_of(const Typeset& set, const Text& text) {
  FigureMaker maker(text, set.size);
  const Figures figures = maker.figures_of(set.letters);
  if (text.reveal) return Revealer(set, text, figures, maker);
  return [whole = whole_painter(set, text, figures)](const Moment& moment, double) { return whole(moment); };
}

}  // namespace parallax
