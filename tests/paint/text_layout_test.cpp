// Fonts, directions and line breaks, held to Pango's layout and to Unicode's own tests.
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/limits.h"
#include "base/text.h"
#include "jobs/art_store.h"
#include "jobs/inputs.h"
#include "paint/text/boundaries.h"
#include "paint/text/typeset.h"
#include "support/contents.h"

namespace parallax::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kCollection = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";
constexpr const char* kVariable = "/usr/share/fonts/truetype/inter-vf/Inter.var.ttf";
constexpr const char* kRoboto = "/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf";

class TextLayout : public Contents {
 protected:
  void SetUp() override {
    if (!fs::exists(kCollection)) GTEST_SKIP() << "Debian's Noto fonts are not installed";
  }

  static Text text_of(const std::string& style) {
    const Scene scene = scene_of(R"({"duration": 1, "layers": [{"text": {"content": "", )" + style + "}}]}");
    return std::get<Text>(scene.layers[0].content);
  }
  Typeset set(const std::string& words, const std::string& style) {
    const Text text = text_of(style);
    return typeset(words, text, FontList(text, assets_), text.letter_spacing.at(0), {kEndless, kEndless});
  }
  // What each line holds, without the spaces at its end.
  std::vector<std::string> lines_of(const std::string& words, const std::string& style) {
    const std::u16string wide = to_utf16(words);
    const std::vector<size_t> graphemes = boundaries(wide, Boundary::kGrapheme);
    std::vector<size_t> starts;
    for (const Typeset::Letter& letter : set(words, style).letters) {
      if (letter.line == starts.size()) starts.push_back(graphemes[letter.cluster.grapheme]);
    }
    starts.push_back(wide.size());
    std::vector<std::string> lines;
    for (size_t i = 0; i + 1 < starts.size(); ++i) {
      lines.emplace_back(trim(to_utf8(wide.substr(starts[i], starts[i + 1] - starts[i]))));
    }
    return lines;
  }
  RgbaImage drawn(const std::string& words, const std::string& style) const {
    return layer({240, 70}, fmt::format(R"("text": {{"content": "{}", {}}})", words, style));
  }

  ArtStore assets_;
};

// Pango writes out its runs from left to right, with each glyph's width in 1024ths of a pixel.
TEST_F(TextLayout, MixedLinesHaveTheOrderAndPlacesOfPango) {
  if (folder_.run("command -v pango-view").status != 0) GTEST_SKIP() << "pango-view is not installed";
  const std::pair<const char*, const char*> samples[] = {
      {"الإصدار في 15 مارس 2027", "Noto Sans Arabic"},
      {"متوفر الآن على Steam و PS5 (قريبًا)", "Noto Sans Arabic"},
      {"Play الطريق الطويل now", "Noto Sans Arabic"},
      {"הנחה 25% עד 2027, Steam!", "Noto Sans Hebrew"},
      {"Play किताब हिन्दी 2", "Noto Sans Devanagari"},
      {"PC ออกเดินทางที่ห่างไกล", "Noto Sans Thai"}};
  for (const auto& [words, family] : samples) {
    folder_.write("words.txt", words);
    ASSERT_EQ(
        folder_
            .run(fmt::format("pango-view -q --font 'Noto Sans,{} 1000px' --hinting none --hint-metrics off "
                             "--subpixel-positions "
                             "--serialize-to pango.json words.txt",
                             family))
            .status,
        0);
    // From where each cluster starts in the text to its left edge.
    std::map<size_t, double> expected;
    double x = 0;
    const nlohmann::json layout = nlohmann::json::parse(folder_.read("pango.json"));
    for (const nlohmann::json& run : layout.at("output").at("lines").at(0).at("runs")) {
      for (const nlohmann::json& glyph : run.at("glyphs")) {
        const size_t byte = run.at("offset").get<size_t>() + glyph.at("log-cluster").get<size_t>();
        expected.try_emplace(to_utf16(std::string_view(words).substr(0, byte)).size(), x);
        x += glyph.at("width").get<double>() / 1024;
      }
    }
    const Typeset ours = set(words, fmt::format(R"("font": ["Noto Sans", "{}"], "size": 1000)", family));
    const std::vector<size_t> graphemes = boundaries(to_utf16(words), Boundary::kGrapheme);
    // Pango takes a space from the font of the word before it, which may be a little wider.
    constexpr double kSlack = 40;
    EXPECT_NEAR(ours.box.size().x, x, kSlack) << words;
    for (const Typeset::Letter& letter : ours.letters) {
      EXPECT_NEAR(letter.origin.x, expected.at(graphemes[letter.cluster.grapheme]), kSlack) << words;
    }
  }
}

// A line of the file is code points with "÷" or "×" between them, and a comment that numbers the rules.
TEST_F(TextLayout, BreaksAreThoseOfUnicodesTests) {
  std::ifstream file("/usr/share/unicode/auxiliary/LineBreakTest.txt");
  if (!file) GTEST_SKIP() << "unicode-data is not installed";
  int cases = 0;
  int different = 0;
  for (std::string line; std::getline(file, line);) {
    std::istringstream tokens(line.substr(0, line.find('#')));
    std::u16string text;
    std::vector<size_t> expected{0};
    for (std::string token; tokens >> token;) {
      if (token == "÷") expected.push_back(text.size());
      if (token == "÷" || token == "×") continue;
      const int code = std::stoi(token, nullptr, 16);
      if (code > 0xffff) text += static_cast<char16_t>(0xd7c0 + (code >> 10));
      text += static_cast<char16_t>(code > 0xffff ? 0xdc00 + (code & 0x3ff) : code);
    }
    if (text.empty()) continue;
    ++cases;
    different += boundaries(text, Boundary::kLine) != expected ? 1 : 0;
  }
  EXPECT_GT(cases, 5000);
  // ICU tailors a few of the rules, such as that for a hyphen at the start of a word.
  EXPECT_LT(different, cases / 200);
}

TEST_F(TextLayout, LinesBreakOnlyWhereUnicodeAllows) {
  const std::pair<const char*, const char*> samples[] = {
      {"遠い山の向こうへ、旅に出よう。「星の道」がきっと見つかる。", "Noto Sans CJK JP"},
      {"迎着晨光出发，静候雨过天晴。PC 版 12.5% 折扣！", "Noto Sans CJK SC"},
      {"ออกเดินทางข้ามภูเขาที่ห่างไกลไปกับเพื่อนของคุณ", "Noto Sans Thai"},
      {"Ein Open-World-Spiel (für alle) – ab 5\u00A0€", ""}};
  std::mt19937 random(1);
  for (const auto& [words, family] : samples) {
    const std::vector<size_t> allowed = boundaries(to_utf16(words), Boundary::kLine);
    for (int i = 0; i < 5; ++i) {
      const auto style =
          fmt::format(R"("font": "{}", "size": 20, "width": {})", family, 100 + random() % 150);
      const std::vector<std::string> lines = lines_of(words, style);
      EXPECT_GT(lines.size(), 1U);
      size_t at = 0;
      for (const std::string& line : lines) {
        at = to_utf16(words).find(to_utf16(line), at);
        EXPECT_THAT(allowed, testing::Contains(at)) << line << " with " << style;
        at += to_utf16(line).size();
      }
    }
  }
  EXPECT_THAT(lines_of("向こうへ、旅に", R"("font": "Noto Sans CJK JP", "size": 20, "width": 82)"),
              ElementsAre("向こう", "へ、旅に"));
  EXPECT_THAT(lines_of("ภูเขาห่างไกล", R"("font": "Noto Sans Thai", "size": 20, "width": 85)"),
              ElementsAre("ภูเขาห่าง", "ไกล"));
  EXPECT_THAT(lines_of("Open-World", R"("size": 20, "width": 80)"), ElementsAre("Open-", "World"));
  EXPECT_THAT(lines_of("a mmmmmm b", R"("size": 20, "width": 75)"), ElementsAre("a", "mmmm", "mm b"));
}

TEST_F(TextLayout, ASoftHyphenShowsOnlyAtABreak) {
  const std::string style = R"("size": 24, "width": 100)";
  EXPECT_EQ(max_difference(drawn("Mond\u00ADmond", style), drawn("Mond-\\nmond", style)), 0);
  EXPECT_EQ(max_difference(drawn("Mo\u00ADnd", style), drawn("Mond", style)), 0);
}

TEST_F(TextLayout, TheLanguageSetsTheDirectionOfALineThatStartsInAnother) {
  const auto first_x = [&](const std::string& words, const char* language) {
    return set(words, fmt::format(R"("font": "Noto Sans Arabic", "width": 500, "language": "{}")", language))
        .letters.front()
        .origin.x;
  };
  EXPECT_EQ(first_x("Steam الآن", ""), 0);
  EXPECT_GT(first_x("Steam الآن", "ar"), 300);
  EXPECT_EQ(first_x("Steam!", "ar"), 0);
}

TEST_F(TextLayout, SpacingPartsLigaturesButNoJoin) {
  EXPECT_EQ(set("fi", R"("size": 48)").letters.size(), 1U);
  EXPECT_EQ(set("fi", R"("letter_spacing": 1)").letters.size(), 2U);
  for (const auto& [word, family] : {std::pair{"الطريق", "Arabic"}, {"किताब", "Devanagari"}}) {
    const std::string font = fmt::format(R"("font": "Noto Sans {}")", family);
    EXPECT_EQ(max_difference(drawn(word, font), drawn(word, font + R"(, "letter_spacing": 9)")), 0) << word;
    const std::string two = fmt::format("{0} {0}", word);
    EXPECT_NEAR(set(two, font + R"(, "letter_spacing": 9)").box.size().x - set(two, font).box.size().x, 18,
                1e-9);
  }
}

TEST_F(TextLayout, TheLanguagePicksTheFaceOfACollection) {
  const auto in = [&](const char* font, const char* language) {
    return drawn("直骨。", fmt::format(R"("font": "{}", "language": "{}")", font, language));
  };
  EXPECT_GT(max_difference(in(kCollection, "ja"), in(kCollection, "zh")), 200);
  EXPECT_EQ(max_difference(in(kCollection, "ja"), in("Noto Sans CJK JP", "")), 0);
  EXPECT_EQ(max_difference(in(kCollection, "zh_CN"), in("Noto Sans CJK SC", "")), 0);
  EXPECT_EQ(max_difference(in(kCollection, "zh-TW"), in("noto sans cjk tc", "")), 0);
  EXPECT_EQ(max_difference(in("Noto Sans CJK JP", "zh"), in("Noto Sans CJK SC", "")), 0);
  EXPECT_THAT(error_of([&] { in(kCollection, "jp"); }), HasSubstr(R"("jp" is not a language)"));
}

TEST_F(TextLayout, EveryKindOfFontTakesAWeightAndASlant) {
  for (const char* font : {"", "Noto Sans", kRoboto, kVariable}) {
    if (font == kVariable && !fs::exists(font)) continue;
    const auto light = [&](const std::string& style) {
      return light_of(drawn("H", fmt::format(R"("font": "{}", {})", font, style)));
    };
    const Light plain = light(R"("size": 48)");
    EXPECT_EQ(light(R"("weight": 400)").total, plain.total) << font;
    EXPECT_GT(light(R"("bold": true)").total, 1.25 * plain.total) << font;
    EXPECT_EQ(light(R"("weight": 700)").total, light(R"("bold": true)").total) << font;
    EXPECT_NE(light(R"("italic": true)").centre.x, plain.centre.x) << font;
    if (font == kVariable) {
      EXPECT_GT(light(R"("weight": 430)").total, plain.total);
    }
  }
}

TEST_F(TextLayout, EachClusterTakesTheFirstFontThatHasIt) {
  const auto width = [&](const char* words, const char* fonts) {
    return set(words, fmt::format(R"("font": {})", fonts)).box.size().x;
  };
  EXPECT_EQ(width("Hm", R"(["Noto Sans Thai", "Noto Serif", "Noto Sans"])"), width("Hm", R"("Noto Serif")"));
  EXPECT_NE(width("Hm", R"("Noto Serif")"), width("Hm", "[]"));
  // The built-in font comes last, and an emoji font does not lend its wide space and digits.
  EXPECT_EQ(width("Hm 12 ★", R"("Noto Color Emoji")"), width("Hm 12 ★", R"("")"));
}

TEST_F(TextLayout, EmojiAreInColourAndWhole) {
  const std::string font = R"("font": "Noto Color Emoji", "color": "blue")";
  const Rgba middle = drawn("🟢", font).row(29)[30];
  EXPECT_GT(middle.g, middle.b + 60);
  EXPECT_GT(middle.g, middle.r + 30);
  for (const char* emoji : {"👍🏽", "🇩🇪", "👩‍🚀", "1️⃣"}) {
    const Typeset one = set(emoji, font + R"(, "letter_spacing": 5)");
    ASSERT_EQ(one.letters.size(), 1U) << emoji;
    EXPECT_EQ(one.letters[0].cluster.glyphs.size(), 1U) << emoji;
  }
}

TEST_F(TextLayout, AGlyphOfLayersIsDrawn) {
  using namespace std::string_literals;
  // One table gives way to a COLR table, in which glyphs 1 to 9, the space among them, have one layer each.
  std::string layers = "\0\0\0\x09\0\0\0\x0e\0\0\0\x44\0\1"s;
  for (char glyph = 1; glyph <= 9; ++glyph) layers += "\0"s + glyph + "\0\0\0\1"s;
  layers += "\0\x2d\xff\xff"s;
  std::string bytes = read_file(kRoboto, limits::kAssetBytes);
  const size_t record = bytes.find("GDEF");
  size_t table = 0;
  for (const char byte : bytes.substr(record + 8, 4)) table = table << 8 | static_cast<uint8_t>(byte);
  folder_.write("layers.ttf", bytes.replace(record, 4, "COLR").replace(table, layers.size(), layers));
  EXPECT_GT(light_of(drawn(" ", R"("font": "layers.ttf", "color": "blue")")).total, 100);
}

TEST_F(TextLayout, AnErrorSaysWhichFontToAdd) {
  EXPECT_THAT(error_of([&] { drawn("a ก", R"("font": "Noto Serif")"); }),
              HasSubstr(R"(an installed font has it, so write "font": ["Noto Serif", "Noto Sans Thai"])"));
  EXPECT_THAT(error_of([&] { drawn("🎮", R"("size": 9)"); }), HasSubstr(R"("font": "Noto Color Emoji")"));
  EXPECT_THAT(error_of([&] { drawn("a", R"("font": "Noto Sans Thaai")"); }),
              HasSubstr(R"(did you mean "Noto Sans Thai"?)"));

  folder_.write("none.conf", "<fontconfig/>");
  folder_.write("s.json", R"({"duration": 1, "layers": [{"text": {"content": "山", "language": "ja"}}]})");
  EXPECT_THAT(folder_.run("FONTCONFIG_FILE=$PWD/none.conf parallax check s.json 2>&1").out,
              HasSubstr(R"(install Debian's fonts-noto-cjk and write "font": "Noto Sans CJK JP")"));
}

TEST_F(TextLayout, PixelsIgnoreTheLocaleAndTheOtherFonts) {
  folder_.write("none.conf", "<fontconfig/>");
  folder_.write("s.json", fmt::format(R"({{"size": [200, 200], "duration": 1, "layers": [
      {{"text": {{"content": "直骨きっとー fi ★ бгд", "font": "{}", "width": 150}}}}]}})",
                                      kCollection));
  const Outcome outcome = folder_.run(
      "LC_ALL=C parallax render s.json --at 0 -o a.png && LC_ALL=zh_TW.UTF-8 LANGUAGE=sr "
      "HB_SHAPER_LIST=fallback "
      "FONTCONFIG_FILE=$PWD/none.conf parallax render s.json --at 0 -o b.png && cmp a.png b.png");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(TextLayout, AFamilysFileIsAnInput) {
  const Scene scene = scene_of(R"({"duration": 1, "layers": [
      {"subtitles": {"file": "a.srt", "font": ["Noto Sans Thai", "No Such Family"], "bold": true}}]})");
  EXPECT_THAT(inputs_of(scene),
              testing::IsSupersetOf(
                  {fs::path("a.srt"), fs::path("/usr/share/fonts/truetype/noto/NotoSansThai-Bold.ttf")}));
}

TEST_F(TextLayout, ARevealGoesInReadingOrderAndByWholeWords) {
  const auto shown = [&](const char* words, const char* font, const char* by) {
    return layer({300, 70}, fmt::format(R"("text": {{"content": "{}", "font": "{}",
        "reveal": {{"by": "{}", "stagger": 1, "duration": 0}}}})",
                                        words, font, by));
  };
  EXPECT_GT(light_of(shown("الطريق الطويل", "Noto Sans Arabic", "letter")).centre.x, 220);
  EXPECT_EQ(light_of(shown("ภูเขาห่างไกล", "Noto Sans Thai", "word")).total,
            light_of(drawn("ภูเขา", R"("font": "Noto Sans Thai")")).total);
  EXPECT_EQ(light_of(shown("ที่ไกล", "Noto Sans Thai", "letter")).total,
            light_of(drawn("ที่", R"("font": "Noto Sans Thai")")).total);
}

}  // namespace
}  // namespace parallax::test
