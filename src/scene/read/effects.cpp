#include "base/text.h"
#include "scene/read/readers.h"

namespace parallax {
namespace {

struct Parameter {
  const char* key;
  double initial = 0;
  Node::Range range;
  bool is_length = false;
};

struct EffectKind {
  const char* key;
  std::vector<Parameter> parameters;
};

const std::vector<EffectKind>& effect_kinds() {
  static const std::vector<EffectKind> kinds{
      {"blur", {{"radius", 8, {0, limits::kBlur}, true}}},
  };
  return kinds;
}

// An object of parameters, or the value of the first one alone.
EffectSpec read_effect(const Node& node, const EffectKind& kind) {
  EffectSpec effect{kind.key, {}, node.location()};
  for (const Parameter& each : kind.parameters) effect.parameters.push_back({each.initial, each.is_length});
  const auto read = [&](size_t i, const Node& n) {
    effect.parameters[i].value = read_animated_number(n, kind.parameters[i].range);
  };
  if (!node.is<Json::Object>() || node.has("wave")) {
    read(0, node);
    return effect;
  }
  Fields::read(node, [&](Fields& fields) {
    for (size_t i = 0; i < kind.parameters.size(); ++i) {
      fields.optional(kind.parameters[i].key, [&](const Node& n) { read(i, n); });
    }
  });
  return effect;
}

}  // namespace

std::vector<EffectSpec> read_effects(const Node& node) {
  std::vector<EffectSpec> effects;
  node.each(0, limits::kEffects, [&](const Node& item) {
    Fields::read(item, [&](Fields& fields) {
      std::vector<std::string> keys;
      int found = 0;
      for (const EffectKind& kind : effect_kinds()) {
        keys.emplace_back(kind.key);
        found += fields.optional(kind.key, [&](const Node& n) { effects.push_back(read_effect(n, kind)); })
                     ? 1
                     : 0;
      }
      if (found != 1)
        fields.lacks(fmt::format("each entry names one effect; use \"{}\"", join(keys, "\" or \"")));
    });
  });
  return effects;
}

}  // namespace parallax
