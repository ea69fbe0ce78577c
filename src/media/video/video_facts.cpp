#include "media/video/video_facts.h"

#include <regex>

#include "base/error.h"
#include "base/limits.h"

namespace parallax {
namespace {

constexpr std::string_view kOpening = "parallax part, version ";

}  // namespace

std::string PartTag::text() const {
  return fmt::format("{}1: {}/{} fps={} frames={} first={} scene={} sound={:d} for={} render={}", kOpening,
                     shard.index, shard.count, whole.rate.text(), whole.frames, whole.first_number,
                     whole.scene_frames, whole.has_sound, whole.platform ? whole.platform->name : "",
                     shard.render);
}

PartTag PartTag::parse(const std::string& text, const std::string& name) {
  if (!text.starts_with(kOpening)) fail("{}: not a part of a render; write the parts with --shard I/N", name);
  static const std::regex kFields(R"(1: (\d{1,9})/(\d{1,9}) fps=(\S{1,24}) frames=(\d{1,9}) first=(\d{1,9}) )"
                                  R"(scene=(\d{1,9}) sound=([01]) for=([a-z]{0,24}) render=)");
  const std::string rest = text.substr(kOpening.size());
  std::smatch field;
  const bool matches = std::regex_search(rest, field, kFields, std::regex_constants::match_continuous);
  const std::optional<FrameRate> rate = matches ? FrameRate::parse(field.str(3)) : std::nullopt;
  const auto number = [&](int i) { return std::stoi(field.str(i)); };
  if (!rate || number(1) < 1 || number(1) > number(2) || number(2) > limits::kFrames) {
    fail("{}: this part is damaged or from a newer parallax; join it with the release that wrote it", name);
  }
  return {{number(1), number(2), field.suffix()},
          {*rate, number(4), number(5), number(6), number(7) == 1,
           field.length(8) > 0 ? &platform_named(field.str(8)) : nullptr}};
}

}  // namespace parallax
