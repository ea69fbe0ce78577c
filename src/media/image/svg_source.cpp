#include "media/image/svg_source.h"

#include <glib.h>

extern "C" {
#include <libavutil/intreadwrite.h>
}

#include <algorithm>
#include <map>
#include <memory>
#include <pugixml.hpp>
#include <set>
#include <sstream>
#include <vector>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "media/image/data_url.h"
#include "media/image/image_reader.h"
#include "media/image/metadata.h"
#include "media/image/png_writer.h"
#include "media/image/svg_css.h"
#include "media/unpack.h"

namespace parallax {
namespace {

using Element = pugi::xml_node;

// Without a prefix such as "xlink:".
std::string_view local(std::string_view name) { return name.substr(name.find(':') + 1); }

// The document is parsed and saved with its escapes as they are, since only librsvg knows the entities that a
// DOCTYPE declares.
std::string unescaped(std::string_view text) {
  if (text.find('&') == text.npos) return std::string(text);
  pugi::xml_document holder;
  holder.load_string(fmt::format("<a>{}</a>", text).c_str());
  return holder.first_child().child_value();
}

std::string bytes_in_data_url(std::string_view url) {
  const size_t comma = url.find(',');
  const std::string_view text = url.substr(comma + 1);
  const std::unique_ptr<GBytes, decltype(&g_bytes_unref)> bytes(
      g_uri_unescape_bytes(text.data(), std::ssize(text), nullptr, nullptr), g_bytes_unref);
  if (!bytes || text.empty()) return {};
  const std::string data(static_cast<const char*>(g_bytes_get_data(bytes.get(), nullptr)),
                         g_bytes_get_size(bytes.get()));
  return url.substr(0, comma).ends_with(";base64") ? decode_base64(data).value_or("") : data;
}

bool has_text(Element element) {
  return element.find_node(
      [](Element n) { return n.type() == pugi::node_pcdata && !trim(n.value()).empty(); });
}

class Preparer : pugi::xml_tree_walker {
 public:
  Preparer(pugi::xml_document& document, const std::string& name) : name_(name) {
    document.traverse(*this);
    for (const Element element : elements_) {
      try {
        prepare(element);
      } catch (const Error& error) {
        // Artists keep sketches and photographs to trace on hidden layers.
        if (!is_hidden(element)) fail("{}: {}", name_, error.what());
      }
    }
  }

  bool changed = false;
  bool can_draw_part = true;

 private:
  // The first pass gathers what the second looks up.
  bool for_each(Element& node) override {
    if (depth() > limits::kSvgDepth) fail("{}: the SVG is nested over {} deep", name_, limits::kSvgDepth);
    if (node.type() == pugi::node_pi && std::string_view(node.name()) == "xml-stylesheet") {
      fail("{}: the SVG links to a style sheet, which is not read; put the styles in the SVG", name_);
    }
    if (local(node.parent().name()) == "style") variables_.learn(node.value());
    if (node.type() != pugi::node_element) return true;
    elements_.push_back(node);
    has_text_ = has_text_ || local(node.name()) == "text";
    ids_.insert(node.attribute("id").value());
    variables_.learn(node.attribute("style").value());
    for (const pugi::xml_attribute attribute : node.attributes()) {
      const std::string_view value = attribute.value();
      if (local(attribute.name()) == "href" && value.starts_with('#')) used_.emplace(value.substr(1));
    }
    return true;
  }

  bool is_hidden(Element element) const {
    for (; element; element = element.parent()) {
      if (property_of(element, "display") == "none") return true;
      if (used_.contains(element.attribute("id").value())) return false;
    }
    return false;
  }

  static std::string property_of(Element element, const char* property) {
    return std::string(css_value(element.attribute("style").value(), property)
                           .value_or(element.attribute(property).value()));
  }

  void prepare(Element element) {
    const std::string_view kind = local(element.name());
    const bool is_root = element.parent() == element.root();
    // Drawing a part sets the root's transform.
    if (kind == "filter" || kind == "pattern" || (is_root && !property_of(element, "transform").empty())) {
      can_draw_part = false;
    }
    for (pugi::xml_attribute attribute : element.attributes()) {
      const std::string_view key = local(attribute.name());
      if (key == "href") {
        prepare_link(kind, attribute);
      } else if (is_css_attribute(attribute.name())) {
        prepare_css(attribute, attribute.value());
      }
    }
    if (kind == "style") {
      for (Element text : element.children()) {
        prepare_css(text, text.value());
        // The rule may be for the root.
        if (css_value(text.value(), "transform")) can_draw_part = false;
      }
    }
    check_is_drawn(element);
  }

  void check_is_drawn(Element element) const {
    const std::string_view kind = local(element.name());
    const bool has_fallback = local(element.parent().name()) == "switch";
    if ((kind == "foreignObject" && !has_fallback) || kind == "meshgradient" || kind == "hatch" ||
        ((kind == "textPath" || kind == "flowRoot") && has_text(element))) {
      fail("<{}> cannot be drawn; turn it into paths, or export the drawing as a PNG", kind);
    }
    for (const char* property : {"fill", "stroke"}) {
      const std::string paint = unescaped(property_of(element, property));
      // A colour after the address stands in for what is missing.
      if (!paint.ends_with(')') || !paint.starts_with("url(") || paint.find(')') + 1 < paint.size()) continue;
      for (const std::string_view url : css_urls(paint)) check_exists(url);
    }
  }

  void check_exists(std::string_view url) const {
    if (!url.starts_with('#')) fail_linked(url);
    if (!ids_.contains(url.substr(1))) fail("the SVG uses \"{}\", but nothing in it has that id", url);
  }

  [[noreturn]] static void fail_linked(std::string_view url) {
    constexpr size_t kShown = 100;
    fail("the SVG links to \"{}\", but an SVG may open no other file; embed it when you export",
         url.substr(0, kShown));
  }

  void prepare_link(std::string_view kind, pugi::xml_attribute link) {
    const std::string whole = unescaped(link.value());
    const std::string_view url = trim(whole);
    // These draw nothing.
    if (kind == "a" || kind == "script" || kind == "color-profile" || url.empty()) return;
    if ((kind == "image" || kind == "feImage") && url.starts_with("data:")) return prepare_picture(link, url);
    if (kind == "use" || !url.starts_with('#')) check_exists(url);
  }

  // librsvg goes by the type that the address states, and Photoshop states "img/png". It is sure to read only
  // PNG and JPEG, and applies no profile or orientation.
  void prepare_picture(pugi::xml_attribute link, std::string_view url) {
    const std::string name = "an embedded picture";
    const std::string bytes = bytes_in_data_url(url);
    const RgbaImage image = decode_image(bytes, name);
    const bool is_jpeg = bytes.starts_with("\xff\xd8");
    const bool is_plain =
        (is_jpeg || bytes.starts_with("\x89PNG")) && metadata_of(bytes, name) == ImageMetadata();
    const std::string mended = is_plain ? data_url(is_jpeg ? "image/jpeg" : "image/png", bytes)
                                        : data_url("image/png", encode_png(image));
    replace(link, mended);
  }

  template <typename Holder>
  void prepare_css(Holder holder, std::string_view text) {
    const std::string css = variables_.substitute(without_css_comments(text));
    const std::string plain = unescaped(css);
    if (plain.find("@import") != plain.npos) {
      fail("the SVG imports a style sheet, which is not read; put the styles in the SVG");
    }
    const bool has_fonts = plain.find("@font-face") != plain.npos;
    for (const std::string_view url : css_urls(plain)) {
      if (has_fonts && has_text_ && !url.starts_with('#')) {
        fail("the SVG's @font-face is not read; turn its text into paths");
      }
      if (!has_fonts && !url.starts_with('#')) fail_linked(url);
    }
    // CSS has filters that need no <filter>.
    if (plain.find("blur(") != plain.npos || plain.find("drop-shadow(") != plain.npos) can_draw_part = false;
    if (text.find("var(") != text.npos) replace(holder, css);
  }

  template <typename Holder>
  void replace(Holder holder, const std::string& value) {
    changed = changed || value != holder.value();
    holder.set_value(value.c_str());
  }

  const std::string& name_;
  std::vector<Element> elements_;
  std::set<std::string, std::less<>> ids_;
  // The ids that an href names.
  std::set<std::string, std::less<>> used_;
  CssVariables variables_;
  bool has_text_ = false;
};

std::string saved(pugi::xml_document& document, pugi::xml_encoding read_as) {
  // The text is now UTF-8, whatever the declaration says.
  if (read_as != pugi::encoding_utf8) document.remove_child("xml");
  // Every value is saved in double quotes.
  for (const pugi::xpath_node& found : document.select_nodes("//@*[contains(., '\"')]")) {
    const std::vector<std::string_view> parts = split(found.attribute().value(), '"');
    found.attribute().set_value(join({parts.begin(), parts.end()}, "&quot;").c_str());
  }
  std::ostringstream xml;
  document.save(xml, "", pugi::format_raw | pugi::format_no_escapes | pugi::format_no_declaration);
  return std::move(xml).str();
}

}  // namespace

SvgSource prepare_svg(std::string_view file, const std::string& name) {
  std::string unpacked;
  if (file.starts_with("\x1f\x8b") && file.size() > 4) {
    // A gzip file ends with its unpacked length.
    const size_t length = std::min<size_t>(AV_RL32(&file[file.size() - 4]), limits::kAssetBytes);
    file = unpacked = unpack_zlib_or_gzip(file, length).value_or("");
  }
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      file.data(), file.size(), (pugi::parse_full | pugi::parse_ws_pcdata) & ~pugi::parse_escapes);
  if (!parsed) fail("{}: the SVG is damaged or cut off ({}); export it again", name, parsed.description());
  const Preparer preparer(document, name);
  return {preparer.changed ? saved(document, parsed.encoding) : std::string(file), preparer.can_draw_part};
}

}  // namespace parallax
