#include "composite/effects/effect.h"

#include <map>

namespace parallax {

std::unique_ptr<const Effect> make_effect(std::string_view kind, EffectValues values) {
  static const std::map<std::string_view, std::unique_ptr<const Effect> (*)(EffectValues)> kMakers{
      {"blur", make_blur},
  };
  return kMakers.at(kind)(values);
}

}  // namespace parallax
