#include "media/image/svg.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "media/image/data_url.h"
#include "media/image/png_writer.h"
#include "support/workspace.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

constexpr Pixel kRed{255, 0, 0, 255};

std::string document(const std::string& body, const std::string& attributes = "") {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
                          width="40" height="20" {}>{}</svg>)",
                     attributes, body);
}

Image drawn(const Svg& svg, Size size, Vec2 scale = {1, 1}, Vec2 offset = {}) {
  Image image(size);
  svg.draw(image.view(), scale, offset);
  return image;
}

Pixel corner_of(const std::string& file) { return *drawn(Svg(file, "a.svg"), {4, 4}).row(1); }

// Red on the left of x = 10, and blue over it on the right, both half clear.
constexpr const char* kTranslucentGroup = R"(<g opacity="0.5"><rect width="30" height="8" fill="red"/>
                                             <rect x="10" width="30" height="8" fill="blue"/></g>)";

TEST(Svg, AFlippedDrawingIsTheMirrorImage) {
  const Svg svg(document(kTranslucentGroup), "a.svg");
  const Image plain = drawn(svg, {45, 21}, {1, 1}, {2, 1});
  const Image in_x = drawn(svg, {45, 21}, {-1, 1}, {43, 1});
  const Image in_y = drawn(svg, {45, 21}, {1, -1}, {2, 20});
  EXPECT_EQ(plain.row(1)[2], (Pixel{128, 0, 0, 128}));
  for (int y = 0; y < 21; ++y) {
    for (int x = 0; x < 45; ++x) {
      ASSERT_EQ(in_x.row(y)[44 - x], plain.row(y)[x]);
      ASSERT_EQ(in_y.row(20 - y)[x], plain.row(y)[x]);
    }
  }
}

TEST(Svg, AnEdgeIsSharpAndInPlaceAtAnyScale) {
  const Svg svg(document(kTranslucentGroup), "a.svg");
  std::mt19937 random(1);
  // Small scales come between large ones, so that each must undo what the last has set.
  for (int i = 0; i < 24; ++i) {
    const auto scale = static_cast<double>(8 + random() % (i % 2 == 0 ? 20'000 : 20));
    const Image image = drawn(svg, {16, 8}, {scale, scale}, {8 - 10 * scale, 4 - 8 * scale});
    EXPECT_EQ(image.row(2)[6], (Pixel{128, 0, 0, 128})) << scale;
    EXPECT_EQ(image.row(2)[9], (Pixel{0, 0, 128, 128})) << scale;
    EXPECT_EQ(image.row(5)[9], Pixel{}) << scale;
  }
}

TEST(Svg, ThePartsOfAHugeDrawingWithAFilterMeet) {
  const Svg svg(document(R"svg(<filter id="f"><feOffset dx="-0.01"/></filter>
      <rect x="1" y="1" width="0.5" height="0.5" fill="red" filter="url(#f)"/>)svg"),
                "a.svg");
  const Vec2 scale{4000, 4000};
  const Vec2 offset{100 - 3960, -5000};
  const Image whole = drawn(svg, {200, 2}, scale, offset);
  const Image right = drawn(svg, {100, 2}, scale, offset - Vec2{100, 0});
  EXPECT_EQ(whole.row(0)[0], Pixel{});
  EXPECT_EQ(whole.row(0)[199], kRed);
  for (int x = 0; x < 100; ++x) ASSERT_NEAR(whole.row(1)[100 + x].a, right.row(1)[x].a, 2) << x;
}

TEST(Svg, AnEmbeddedPictureIsDrawnWhateverItsTypeSays) {
  const Workspace work;
  RgbaImage red({4, 4});
  red.view().fill({255, 0, 0, 255});
  write_png(work / "a.png", red);
  ASSERT_EQ(work.run("ffmpeg -v error -i a.png -lossless 1 a.webp a.bmp").status, 0);
  for (const char* name : {"a.png", "a.webp", "a.bmp"}) {
    for (const char* type : {"img/png", "image/jpeg", ""}) {
      // Inkscape breaks the lines so.
      const std::string url = data_url(type, work.read(name)).insert(40, "&#10;");
      EXPECT_EQ(corner_of(document(fmt::format(R"(<image width="4" height="4" xlink:href="{}"/>)", url))),
                kRed)
          << name << " " << type;
    }
  }
}

TEST(Svg, VariablesGiveTheirValues) {
  for (const char* body :
       {R"svg(<style>:root{--c:red}rect{fill:var(--c)}</style><rect width="9" height="9"/>)svg",
        R"svg(<style><![CDATA[ /* --b: blue; */ svg { --a: var(--b); --b: rgb(255, 0, 0) } ]]></style>
                 <rect width="9" height="9" fill="var( --a )" font-family='"A" &amp; B'/>)svg",
        R"svg(<rect width="9" height="9" style="fill: var(--none, rgb(255, 0, 0))"/>)svg"}) {
    const std::string file = document(body);
    std::string utf16 = "\xff\xfe";
    for (const char letter : R"(<?xml version="1.0" encoding="UTF-16"?>)" + file) utf16 += {letter, '\0'};
    for (const std::string& saved : {file, "\xef\xbb\xbf" + file, utf16})
      EXPECT_EQ(corner_of(saved), kRed) << body;
  }
}

TEST(Svg, IllustratorsEntitiesSurviveARewrite) {
  EXPECT_EQ(corner_of(R"svg(<?xml version="1.0" encoding="iso-8859-1"?>
      <!DOCTYPE svg [<!ENTITY ns_svg "http://www.w3.org/2000/svg">]>
      <svg xmlns="&ns_svg;" width="9" height="9"><rect width="9" height="9" fill="var(--c, red)"/></svg>)svg"),
            kRed);
}

TEST(Svg, WhatWouldBeLeftOutIsNamed) {
  const std::pair<const char*, const char*> cases[] = {
      {R"(<image xlink:href="red.png"/>)", "links to \"red.png\""},
      {R"(<filter><feImage href="red.png"/></filter>)", "links to \"red.png\""},
      {R"(<use href="parts.svg#tree"/>)", "links to \"parts.svg#tree\""},
      {R"(<use href="#tree"/>)", "uses \"#tree\""},
      {R"svg(<rect style="fill:url('#sky')"/>)svg", "uses \"#sky\""},
      {R"svg(<style>g { mask: url("masks.svg#a") }</style>)svg", "links to \"masks.svg#a\""},
      {R"(<style>@import "a.css";</style>)", "imports a style sheet"},
      {R"(<?xml-stylesheet href="a.css"?>)", "links to a style sheet"},
      {R"svg(<style>@font-face { src: url(a.woff) }</style><text>A</text>)svg", "@font-face"},
      {R"(<image href="data:image/png;base64,AAAA"/>)", "an embedded picture: not a PNG"},
      {R"svg(<rect fill="var(--c)"/>)svg", "var(--c) has no value"},
      {R"svg(<g style="--c:red"/><rect style="--c:blue;fill:var(--c)"/>)svg", "var(--c) has several values"},
      {R"svg(<rect style="--c:var(--c)"/>)svg", "refers to itself"},
      {R"(<foreignObject><p>A</p></foreignObject>)", "<foreignObject> cannot be drawn"},
      {R"(<path id="p"/><text><textPath href="#p">A</textPath></text>)", "<textPath> cannot be drawn"},
      {R"(<g display="none"><image id="a" href="red.png"/></g><use href="#a"/>)", "links to \"red.png\""}};
  for (const auto& entry : cases) {
    EXPECT_THAT(error_of([&] { corner_of(document(entry.first)); }),
                testing::AllOf(testing::StartsWith("a.svg: "), HasSubstr(entry.second)));
  }
}

TEST(Svg, WhatNoViewerWouldDrawIsNoError) {
  for (const char* body : {R"(<g style="display: none"><image href="sketch.png"/></g>)",
                           R"(<a href="page.html"/><flowRoot><flowPara/></flowRoot>)",
                           R"(<switch><foreignObject requiredExtensions="x"/><g/></switch>)",
                           R"svg(<style>/* url(a.png) */ .unused { fill: url(#gone) }</style>)svg",
                           R"svg(<rect fill="url(#gone) rgb(0, 0, 0)"/>)svg"}) {
    EXPECT_EQ(corner_of(document(body + std::string(R"(<rect width="9" height="9" fill="red"/>)"))), kRed)
        << body;
  }
}

}  // namespace
}  // namespace parallax::test
