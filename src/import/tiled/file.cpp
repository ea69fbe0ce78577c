#include "import/tiled/file.h"

#include <algorithm>
#include <pugixml.hpp>

#include "base/limits.h"
#include "base/text.h"

namespace parallax {
namespace {

bool listed(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// Builds the JSON object that stands for an element.
class Element {
 public:
  Element(pugi::xml_node xml, const std::shared_ptr<const SourceFile>& file, int depth)
      : file_(file), depth_(depth), offset_(std::max<ptrdiff_t>(xml.offset_debug() - 1, 0)) {
    if (depth > limits::kJsonDepth) {
      SourceLocation{file, offset_}.fail("the elements are nested too deeply; the limit is {}",
                                         limits::kJsonDepth);
    }
    add_attributes(xml);
    const std::string name = xml.name();
    if (listed(name, {"map", "tileset", "template", "group", "objectgroup", "imagelayer"})) {
      add("type", {name});
    }
    if (name == "layer") add("type", {"tilelayer"});
    if (name == "text") add("text", {xml.text().get()});
    if (name == "chunk") add_data(xml);
    if (name != "chunk") add_children(xml);
  }

  Json json() && { return {std::move(members_), offset_}; }

 private:
  // The first of a name is the one that is read.
  void add(std::string key, Json value) {
    if (value.offset == 0) value.offset = offset_;
    members_.push_back({std::move(key), offset_, std::move(value)});
  }

  void add_attributes(pugi::xml_node xml) {
    for (const pugi::xml_attribute attribute : xml.attributes()) {
      const std::string key = attribute.name();
      const std::string text = attribute.value();
      const std::optional<double> number = parse_number(trim(text));
      if (key == "type") continue;
      if (listed(key,
                 {"visible", "repeatx", "repeaty", "wrap", "bold", "italic", "underline", "strikeout"}) &&
          listed(text, {"0", "1", "false", "true"})) {
        add(key, {text == "1" || text == "true"});
      } else if (number && !listed(key, {"name", "source", "template", "fontfamily"}) &&
                 !key.ends_with("color")) {
        add(key, {*number});
      } else {
        add(key, {text});
      }
    }
  }

  Json child(pugi::xml_node xml) const { return Element(xml, file_, depth_ + 1).json(); }

  void add_list(const char* key, pugi::xml_node parent, std::initializer_list<std::string_view> names) {
    Json::Array items;
    for (const pugi::xml_node xml : parent.children()) {
      if (listed(xml.name(), names)) items.push_back(child(xml));
    }
    if (!items.empty()) add(key, {std::move(items)});
  }

  void add_data(pugi::xml_node xml) {
    Json::Array gids;
    for (const pugi::xml_node tile : xml.children("tile")) {
      const std::string gid = tile.attribute("gid").as_string("0");
      const std::optional<double> number = parse_number(gid);
      gids.push_back(number ? Json{*number, offset_} : Json{gid, offset_});
    }
    if (!gids.empty()) add("data", {std::move(gids)});
    if (!trim(xml.text().get()).empty()) add("data", {xml.text().get()});
  }

  void add_children(pugi::xml_node xml) {
    add_list("layers", xml, {"layer", "objectgroup", "imagelayer", "group"});
    add_list("tiles", xml, {"tile"});
    add_list("animation", xml.child("animation"), {"frame"});
    const bool is_template = std::string_view(xml.name()) == "template";
    if (!is_template) {
      add_list("tilesets", xml, {"tileset"});
      add_list("objects", xml, {"object"});
    }
    for (const pugi::xml_node part : xml.children()) {
      if (listed(part.name(), {"text", "tileoffset"}) ||
          (is_template && listed(part.name(), {"tileset", "object"}))) {
        add(part.name(), child(part));
      }
    }
    if (const pugi::xml_node image = xml.child("image")) {
      add("image", {image.attribute("source").value()});
      if (const auto key = image.attribute("trans")) add("transparentcolor", {key.value()});
    }
    if (const pugi::xml_node data = xml.child("data")) {
      add_attributes(data);
      add_list("chunks", data, {"chunk"});
      add_data(data);
    }
  }

  const std::shared_ptr<const SourceFile>& file_;
  int depth_;
  size_t offset_;
  Json::Object members_;
};

}  // namespace

TiledFile::TiledFile(const fs::path& path) : source(load_source(path)) {
  if (!listed(extension_of(path), {".tmx", ".tsx", ".tx", ".xml"})) {
    root = parse_json(source);
    return;
  }
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(source->text.data(), source->text.size());
  if (!result) {
    SourceLocation{source, static_cast<size_t>(result.offset)}.fail(
        "this is not valid XML ({}); save it again from Tiled", lower_case(result.description()));
  }
  root = Element(document.document_element(), source, 0).json();
}

}  // namespace parallax
