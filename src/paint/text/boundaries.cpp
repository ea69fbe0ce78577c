#include "paint/text/boundaries.h"

#include <unicode/brkiter.h>

#include <map>
#include <memory>
#include <stdexcept>

namespace parallax {
namespace {

std::unique_ptr<icu::BreakIterator> make_iterator(Boundary kind, const std::string& language) {
  using icu::BreakIterator;
  UErrorCode status = U_ZERO_ERROR;
  icu::Locale locale =
      language.empty() ? icu::Locale::getRoot() : icu::Locale::forLanguageTag(language, status);
  // No line starts with a small kana or a length mark, unless the tag asks for looser rules.
  if (language.find("-lb-") == std::string::npos) locale.setKeywordValue("lb", "strict", status);
  std::unique_ptr<BreakIterator> iterator(
      kind == Boundary::kLine   ? BreakIterator::createLineInstance(locale, status)
      : kind == Boundary::kWord ? BreakIterator::createWordInstance(locale, status)
                                : BreakIterator::createCharacterInstance(locale, status));
  if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU failed: ") + u_errorName(status));
  return iterator;
}

}  // namespace

std::u16string to_utf16(std::string_view text) {
  const auto wide = icu::UnicodeString::fromUTF8({text.data(), static_cast<int32_t>(text.size())});
  return {wide.getBuffer(), static_cast<size_t>(wide.length())};
}

std::string to_utf8(std::u16string_view text) {
  std::string bytes;
  return icu::UnicodeString(text.data(), static_cast<int32_t>(text.size())).toUTF8String(bytes);
}

int32_t first_character(std::u16string_view text) {
  return text.size() > 1 && U16_IS_LEAD(text[0]) ? U16_GET_SUPPLEMENTARY(text[0], text[1]) : text[0];
}

std::vector<size_t> boundaries(std::u16string_view text, Boundary kind, const std::string& language) {
  thread_local std::map<std::pair<Boundary, std::string>, std::unique_ptr<icu::BreakIterator>> iterators;
  auto& iterator = iterators[{kind, language}];
  if (!iterator) iterator = make_iterator(kind, language);
  const icu::UnicodeString string(text.data(), static_cast<int32_t>(text.size()));
  iterator->setText(string);
  std::vector<size_t> found;
  for (int32_t at = iterator->first(); at != icu::BreakIterator::DONE; at = iterator->next()) {
    found.push_back(at);
  }
  return found;
}

}  // namespace parallax
