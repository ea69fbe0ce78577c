#pragma once

#include <string>
#include <string_view>

namespace parallax {

// An SVG file, made ready for librsvg.
struct SvgSource {
  std::string xml;
  // Whether a part of it can be drawn without the rest. A filter reads the pixels around it, and a pattern's
  // tile is drawn whole.
  bool can_draw_part = true;
};

// librsvg leaves out whatever it cannot find or does not know, without a word. This rewrites what can be put
// right (embedded pictures and CSS variables), and fails with the name of anything else that would be lost.
SvgSource prepare_svg(std::string_view file, const std::string& name);

}  // namespace parallax
