#include "jobs/parts.h"

#include <nlohmann/json.hpp>

#include "base/version.h"
#include "jobs/fingerprint.h"
#include "jobs/inputs.h"
#include "media/video/join.h"
#include "scene/frame_shape.h"

namespace parallax {
namespace {

struct Label {
  Overrides overrides;
  Views views;
  std::string sound;
};

Label label_of(const fs::path& part) {
  try {
    const auto json = nlohmann::json::parse(shard_of(part).render);
    Label label;
    json.at("sound").get_to(label.sound);
    for (const auto& value : json.at("set").items()) {
      label.overrides.values.emplace_back(value.key(), value.value());
    }
    if (json.contains("fps")) label.overrides.rate = FrameRate::parse(json["fps"].get<std::string>());
    if (json.contains("duration")) label.overrides.duration = json["duration"].get<double>();
    if (json.contains("repeat_to")) label.overrides.repeat_to = json["repeat_to"].get<double>();
    label.views = {json.value("solo", label.views.solo), json.value("hide", label.views.hide)};
    return label;
  } catch (const nlohmann::json::exception&) {
    fail("{}: this part's label is damaged; write it again", part.string());
  }
}

}  // namespace

std::string label_parts(const std::vector<fs::path>& inputs, const RenderOptions& options, FrameRate rate,
                        const Soundtrack& sound) {
  const auto& [given_rate, duration, values, origins, repeat_to] = options.scene.overrides;
  // The release, not the build: every build of a release draws the same pixels, so machines may differ.
  nlohmann::json label{{"id", key_of(version(), render_fingerprint(inputs, options)).hex()},
                       {"sound", sound_fingerprint(sound).hex()},
                       {"fps", rate.text()},
                       {"set", std::map<std::string, std::string>(values.rbegin(), values.rend())}};
  if (duration) label["duration"] = *duration;
  if (repeat_to) label["repeat_to"] = *repeat_to;
  const Views& views = options.scene.views;
  if (!views.solo.empty()) label["solo"] = views.solo;
  if (!views.hide.empty()) label["hide"] = views.hide;
  return label.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

RenderResult join_render(const std::vector<fs::path>& parts, const fs::path& output,
                         const std::optional<fs::path>& scene_file, Reporter& reporter) {
  Output target{.path = output, .note = [&](const std::string& note) { reporter.note(note); }};
  InputGuard guard;
  guard.protect(parts, "join");
  guard.check(output);
  if (scene_file && holds_sound(output)) {
    const Label label = label_of(parts.front());
    const Scene scene = read_scene(*scene_file, label.overrides);
    guard.protect(inputs_of(scene), "the scene");
    guard.check(output);
    // A video layer may sound otherwise in the shape that the parts have.
    Soundtrack sound = soundtrack_of(scene, label.views);
    for (const Size shape : {Size{1, 2}, Size{1, 1}}) {
      if (sound_fingerprint(sound).hex() != label.sound)
        sound = soundtrack_of(shaped_for(scene, shape), label.views);
    }
    target.audio = sound.source(target.note);
    if (sound_fingerprint(sound).hex() != label.sound) {
      fail(
          "{}: its sound is not that of the scene that {} is from; give that scene, or write the parts again",
          scene_file->string(), parts.front().string());
    }
  }
  const JoinedVideo joined = join_parts(parts, target);
  return {joined.frames, joined.size, joined.rate};
}

}  // namespace parallax
