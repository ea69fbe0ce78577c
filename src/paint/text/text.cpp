// The painter of `text` and `subtitles`. It finds the words of the moment; `typeset` puts them in their
// places, and `lettering` paints them.
#include "base/text.h"

#include <map>
#include <mutex>

#include "base/limits.h"
#include "paint/painters.h"
#include "paint/text/cues.h"
#include "paint/text/lettering.h"

namespace parallax {
namespace {

std::string words_at(const Text& text, const Moment& moment) {
  std::string words;
  for (const auto& piece : text.pieces) {
    if (const auto* readout = std::get_if<Text::Readout>(&piece)) {
      const std::string number = fmt::format("{:.{}f}", moment.read(*readout), readout->decimals);
      words += parse_number(number) == 0.0 && number[0] == '-' ? number.substr(1) : number;
    } else {
      words += std::get<std::string>(piece);
    }
  }
  return words;
}

// Sets words in one text's style, and remembers the latest, which the next frames are likely to show too.
class Letterer {
 public:
  Letterer(const Text& text, const PaintContext& context)
      : text_(text),
        fonts_(text, context.assets),
        room_{context.room, 0.8 * context.view.size().y},
        widest_at_(text.letter_spacing.curves[0].time_of_highest()) {}

  const Text& text() const { return text_; }

  void check(std::string_view words) const {
    for (const std::string& paragraph : paragraphs_of(words)) check_characters(paragraph, fonts_);
  }

  Appearance paint(const std::string& words, const Moment& moment, double age) const {
    Appearance appearance = (*lettering_for(words, text_.letter_spacing.at(moment.time)))(moment, age);
    appearance.fullest_at = widest_at_;
    return appearance;
  }

  Lettering set(const std::string& words, double spacing) const {
    return lettering_of(typeset(words, text_, fonts_, spacing, room_), text_);
  }

 private:
  std::shared_ptr<const Lettering> lettering_for(const std::string& words, double spacing) const {
    // Enough for each thread to be at another cue.
    constexpr size_t kMostBytes = 2000;
    constexpr size_t kOverhead = 60;
    std::unique_lock lock(mutex_);
    if (const auto found = latest_.find({words, spacing}); found != latest_.end()) return found->second;
    lock.unlock();
    auto lettering = std::make_shared<const Lettering>(set(words, spacing));
    lock.lock();
    // A number is seldom shown twice.
    if (bytes_ > kMostBytes || text_.shows_numbers()) {
      latest_.clear();
      bytes_ = 0;
    }
    bytes_ += words.size() + kOverhead;
    return latest_[{words, spacing}] = lettering;
  }

  Text text_;
  FontList fonts_;
  Vec2 room_;
  double widest_at_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<std::string, double>, std::shared_ptr<const Lettering>> latest_;
  mutable size_t bytes_ = 0;
};

// What shows from one time until the next entry's. Cues that overlap are shown one under the other.
struct Caption {
  double from = 0;
  // When the captions that lead into it without a break began.
  double began = 0;
  std::vector<size_t> cues;
};

std::vector<Caption> captions_of(const std::vector<Cue>& cues, const std::string& name) {
  std::vector<double> times;
  for (const Cue& cue : cues) times.insert(times.end(), {cue.from, cue.until});
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  std::vector<Caption> captions{{.from = -kEndless}};
  size_t next = 0;
  for (const double time : times) {
    Caption caption{time, time, captions.back().cues};
    std::erase_if(caption.cues, [&](size_t i) { return cues[i].until <= time; });
    if (!caption.cues.empty()) caption.began = captions.back().began;
    for (; next < cues.size() && cues[next].from <= time; ++next) caption.cues.push_back(next);
    if (caption.cues.size() > limits::kCuesAtOnce) {
      fail("{}:{}: over {} cues show at once, which is the limit; mend their times", name,
           cues[caption.cues.back()].line, limits::kCuesAtOnce);
    }
    captions.push_back(std::move(caption));
  }
  return captions;
}

// A cue is set only when it shows, but every character of the file is tried now.
Painter subtitle_painter(const std::shared_ptr<const Letterer>& letterer, const fs::path& path,
                         const PaintContext& context) {
  std::vector<Cue> cues =
      path.empty() ? std::vector<Cue>() : read_cues(*context.assets.bytes(path), path.string());
  for (const Cue& cue : cues) {
    try {
      letterer->check(cue.words);
    } catch (const Error& error) {
      fail("{}:{}: {}", path.string(), cue.line, error.what());
    }
  }
  std::vector<Caption> captions = captions_of(cues, path.string());
  // The box keeps the words off the top or the bottom of the frame, whichever the layer is aligned to.
  const Vec2 margin{0, std::round(0.06 * context.view.size().y)};
  // Setting them all would be slow, so the one with the most bytes and lines stands for the largest.
  const auto bulk = [&](const Caption& caption) {
    constexpr ptrdiff_t kBytesInLine = 30;
    ptrdiff_t bytes = 0;
    for (const size_t i : caption.cues)
      bytes += std::ssize(cues[i].words) + kBytesInLine * (1 + std::ranges::count(cues[i].words, '\n'));
    return bytes;
  };
  const double fullest_at = cues.empty() ? 0 : std::ranges::max(captions, {}, bulk).from;
  return [letterer, margin, fullest_at, cues = std::move(cues),
          captions = std::move(captions)](const Moment& moment) {
    constexpr double kRoundingError = 1e-9;
    const Caption& caption =
        *std::prev(std::ranges::upper_bound(captions, moment.time + kRoundingError, {}, &Caption::from));
    std::vector<std::string> words;
    words.reserve(caption.cues.size());
    for (const size_t i : caption.cues) words.push_back(cues[i].words);
    Appearance appearance = letterer->paint(join(words, "\n"), moment, moment.time - caption.began);
    if (!cues.empty()) appearance.reach = appearance.reach.including(appearance.box);
    appearance.box = appearance.box.grown(margin);
    appearance.fullest_at = fullest_at;
    return appearance;
  };
}

}  // namespace

Painter painter_for(const Text& text, const PaintContext& context) {
  const auto letterer = std::make_shared<const Letterer>(text, context);
  if (text.subtitles) {
    return load_named(*text.subtitles,
                      [&](const fs::path& path) { return subtitle_painter(letterer, path, context); });
  }
  // A long number stands for those to come, so that nothing fails in the middle of a render.
  const std::string words = words_at(text, {.read = [](const Text::Readout&) { return -1234567890.0; }});
  try {
    letterer->check(words);
  } catch (const Error& error) {
    text.location.fail("{}", error.what());
  }
  if (text.live()) {
    return [letterer](const Moment& moment) {
      return letterer->paint(words_at(letterer->text(), moment), moment, moment.time);
    };
  }
  return [lettering = letterer->set(words, text.letter_spacing.at(0))](const Moment& moment) {
    return lettering(moment, moment.time);
  };
}

}  // namespace parallax
