// Reading SRT and WebVTT, and showing their cues.
#include "paint/text/boundaries.h"
#include "paint/text/cues.h"
#include "support/contents.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

std::string summary_of(const std::string& file) {
  std::string summary;
  for (const Cue& cue : read_cues(file, "a.srt"))
    summary += fmt::format("{}-{} {}|", cue.from, cue.until, cue.words);
  return summary;
}

std::string with_line_ends(std::string_view text, const char* end) {
  std::string changed;
  for (const char c : text) changed += c == '\n' ? std::string(end) : std::string(1, c);
  return changed;
}

TEST(Cues, AreTheSameHoweverTheFileWasSaved) {
  const std::string clean =
      "1\n00:00:01,500 --> 00:00:02,000\nÉté\n1984\n\n2\n01:00:03,000 --> 01:00:04,250\n7\n";
  const std::u16string wide = to_utf16("\uFEFF" + clean);
  const std::string files[] = {
      clean,
      "\uFEFF" + with_line_ends(clean, "\r\n"),
      with_line_ends(clean, "\r"),
      with_line_ends(clean, " \t\n"),
      with_line_ends(clean, "\r\r\n"),
      {reinterpret_cast<const char*>(wide.data()), 2 * wide.size()},
      "A title\n\n0:0:1.5-->0:0:2 X1:4 Y1:2\nÉté\n1984\n\n\n\n1:00:03 --> 1:00:04.25\n7",
      "2\n01:00:03,000 --> 01:00:04,250\n7\n1\n00:00:01,500 --> 00:00:02,000\nÉté\n1984\n",
      ("WEBVTT - film\n\nSTYLE\n::cue { color: red }\n\nfirst\n00:01.500 --> 00:02.000 line:0\nÉté\n1984\n\n"
       "NOTE not\nshown\n\nsecond\n01:00:03.000 --> 01:00:04.250\n7\n")};
  for (const std::string& file : files)
    EXPECT_EQ(summary_of(file), "1.5-2 Été\n1984|3603-3604.25 7|") << file;
}

TEST(Cues, LoseTheirMarkupButNoWords) {
  const std::pair<const char*, const char*> samples[] = {
      {R"({\an8}<font color="#0f0"><B>Run</B></font>)", "Run"},
      {"<v.loud Ann>Go <00:00:01.500><c.red>now</c>", "Go now"},
      {"<ruby>山<rt>やま</rt></ruby>へ", "山へ"},
      {"{i}a{/i}<br/>b\\Nc", "a\nb\nc"},
      {"&lt;i&gt; &amp;amp; &eacute;&#33;&#x21;", "<i> &amp; é!!"},
      {"1 < 2 > 0 <3 R&D; {laughs}", "1 < 2 > 0 <3 R&D; {laughs}"}};
  for (const auto& [marked, plain] : samples) {
    EXPECT_EQ(summary_of(std::string("0:01 --> 0:02\n") + marked), fmt::format("1-2 {}|", plain));
  }
}

TEST(Cues, AMistakeIsNamedByItsLine) {
  const auto error_in = [](const char* file) { return error_of([&] { summary_of(file); }); };
  EXPECT_THAT(error_in("1\n0:01 --> 0:02\n\xe9t\xe9\n"), HasSubstr("a.srt:3: this is not UTF-8"));
  EXPECT_THAT(error_in("1\n0:01 --> 0:02\na\n\n2\n0:03 -> 0:04\nb"), HasSubstr("a.srt:6: these times"));
  EXPECT_THAT(error_in("1\n0:03 --> 0:02\na"), HasSubstr("a.srt:2: this cue ends before it starts"));
  EXPECT_THAT(error_in("Only words."), HasSubstr("a.srt: no cue was found"));
}

TEST_F(Contents, SubtitlesShowWhileTheirCuesAreDue) {
  folder_.write("a.srt", "0:00.1 --> 0:00.5\nOne\n\n0:00.4 --> 0:00.6\n<i>Two</i>\n");
  const auto shown = [&](int64_t frame) {
    return layer({320, 200}, R"("subtitles": "a.srt", "from": 1)", 60 + frame);
  };
  const auto text = [&](const char* words) {
    return layer({320, 200}, fmt::format(R"("text": {{"content": "{}", "size": 9, "weight": 500, "width": 256,
        "align": "center", "outline": {{"width": 0.5625}}}}, "align": [0.5, 1], "position": [0, -12])",
                                         words));
  };
  const std::pair<int64_t, const char*> due[] = {
      {5, ""}, {6, "One"}, {24, "One\\nTwo"}, {30, "Two"}, {36, ""}};
  for (const auto& [frame, words] : due) EXPECT_EQ(max_difference(shown(frame), text(words)), 0) << frame;
}

TEST_F(Contents, SubtitlesAreTriedBeforeTheFirstFrame) {
  folder_.write("ja.srt", "0:01 --> 0:02\nOne\n\n9:00 --> 9:01\n山\n");
  EXPECT_THAT(error_in(R"("variables": {"v": "ja"}, "layers": [{"subtitles": {"file": "{v}.srt"}}])"),
              HasSubstr("ja.srt:4: the built-in font cannot draw \"山\""));
  EXPECT_EQ(error_in(R"("layers": [{"subtitles": ""}])"), "no error");
}

}  // namespace
}  // namespace parallax::test
