#include "paint/text/face_choice.h"

#include <unicode/locid.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/error.h"

namespace parallax {
namespace {

// The faces of a Chinese, Japanese and Korean collection differ only in name: "Noto Sans CJK TC".
bool is_named_for(const FaceStyle& face, const std::string& word) {
  return !word.empty() && (face.family + " ").find(" " + word + " ") != std::string::npos;
}

// Light text looks for a lighter face first, and bold text for a bolder one. Normal text tries up to 500.
std::pair<int, double> weight_distance(const FaceStyle& face, double wanted) {
  const double weight = std::clamp(wanted, face.lightest, std::max(face.lightest, face.heaviest));
  const bool normal = wanted >= 400 && wanted <= 500;
  const bool lighter = weight < wanted;
  int rank = 0;
  if (normal) {
    rank = lighter ? 1 : weight > 500 ? 2 : 0;
  } else if (weight != wanted) {
    rank = lighter == (wanted < 400) ? 0 : 1;
  }
  return {rank, std::abs(weight - wanted)};
}

}  // namespace

Language Language::of(const std::string& tag) {
  if (tag.empty()) return {};
  UErrorCode status = U_ZERO_ERROR;
  icu::Locale locale = icu::Locale::forLanguageTag(tag, status);
  const std::string_view code = locale.getLanguage();
  // A wrong code of two letters is most often a country's, as in "jp" or "cn".
  if (U_FAILURE(status) != 0 || code.size() > 3 || (code.size() == 2 && *locale.getISO3Language() == 0)) {
    fail(R"("{}" is not a language; give a BCP 47 tag such as "de", "ja", "ko", "pt-BR" or "zh-Hant")", tag);
  }
  locale.addLikelySubtags(status);
  return {tag, locale.getScript(), locale.getCountry(), locale.isRightToLeft() != 0};
}

std::string Language::cjk_face() const {
  if (script == "Hant") return region == "HK" ? "HK" : "TC";
  return script == "Hans" ? "SC" : script == "Jpan" ? "JP" : script == "Kore" ? "KR" : "";
}

size_t best_face(const std::vector<FaceStyle>& faces, const WantedStyle& wanted) {
  const Language& language = wanted.language;
  const auto distance = [&](const FaceStyle& face) {
    return std::tuple(!is_named_for(face, language.cjk_face()), !is_named_for(face, language.region),
                      std::abs(face.width - 100), face.italic != wanted.italic,
                      weight_distance(face, wanted.weight));
  };
  return std::ranges::min_element(faces, {}, distance) - faces.begin();
}

}  // namespace parallax
