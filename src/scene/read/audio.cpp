#include <algorithm>
#include <set>

#include "base/text.h"
#include "scene/read/readers.h"

namespace parallax {
namespace {

using Name = Sound::Duck::Name;

Sound::Duck read_duck(const Node& node) {
  Sound::Duck duck;
  Fields::read(node, [&](Fields& fields) {
    const auto read_name = [&](const Node& n) { duck.under.push_back({n.text(), n.location()}); };
    fields.required("under", [&](const Node& n) {
      if (n.is<Json::Array>()) {
        n.each(1, limits::kSounds, read_name);
      } else {
        read_name(n);
      }
    });
    fields.number("by", duck.decibels, {-120, 0});
  });
  return duck;
}

void read_files(Fields& fields, Sound& sound) {
  const auto read_file_name = [&](const Node& n) { sound.files.push_back({n.path(), n.location()}); };
  const bool single = fields.optional("file", read_file_name);
  const bool playlist = fields.optional("playlist", [&](const Node& n) {
    if (single) n.location().fail(R"(give "file" or "playlist", not both)");
    n.each(1, limits::kSounds, read_file_name);
  });
  if (!single && !playlist) fields.lacks(R"(the key "file" is missing; add it, or a "playlist")");
  fields.boolean("loop", sound.loop);
  fields.number("crossfade", sound.crossfade, kSeconds);
}

Sound read_sound(const Node& node) {
  Sound sound;
  Fields::read(node, [&](Fields& fields) {
    fields.optional("name", [&](const Node& n) { sound.name = n.text(); });
    read_files(fields, sound);
    fields.number("at", sound.at, kSeconds);
    fields.number("start", sound.start, kSeconds);
    fields.number("duration", sound.duration, kSomeSeconds);
    fields.optional("gain", [&](const Node& n) {
      sound.gain = read_animated_number(n.from_time(sound.at), {0, limits::kGain});
    });
    fields.number("fade_in", sound.fade_in, kSeconds);
    fields.number("fade_out", sound.fade_out, kSeconds);
    fields.optional("duck", [&](const Node& n) { sound.duck = read_duck(n); });
  });
  return sound;
}

// Follows "under" from name to name, depth first.
class DuckChecker {
 public:
  DuckChecker(const Scene& scene, Problems& problems) : problems_(problems) {
    for (const Shot& shot : scene.shots) under_[shot.name];
    add_videos(scene.layers);
    for (const Sound& sound : scene.audio) {
      for (std::vector<const Name*>& names = under_[sound.name]; const Name& name : sound.duck.under) {
        names.push_back(&name);
      }
    }
    under_.erase("");
  }

  void check(const Name& name) {
    const auto found = under_.find(name.text);
    if (found == under_.end()) {
      name.location.fail("no sound, shot or video layer is named \"{}\"; {}", name.text,
                         under_.empty() ? "give one that \"name\"" : suggest(name.text, names_of(under_)));
    }
    if (const auto again = std::ranges::find(chain_, name.text); again != chain_.end()) {
      name.location.fail("a sound ducks under itself: {} -> {}; take one of these out of \"under\"",
                         join(std::vector(again, chain_.end()), " -> "), name.text);
    }
    if (!seen_.insert(name.text).second) return;
    chain_.push_back(name.text);
    for (const Name* next : found->second) problems_.attempt([&] { check(*next); });
    chain_.pop_back();
  }

 private:
  // Adds the names of the layers that are videos or hold some, and gives whether there were any.
  bool add_videos(const std::vector<Layer>& layers) {
    bool any = false;
    for (const Layer& layer : layers) {
      const auto* group = std::get_if<LayerGroup>(&layer.content);
      if (group != nullptr ? add_videos(group->layers) : std::holds_alternative<Video>(layer.content)) {
        under_[layer.name];
        any = true;
      }
    }
    return any;
  }

  Problems& problems_;
  // For each name that can be ducked under, the names that it ducks under.
  std::map<std::string, std::vector<const Name*>> under_;
  std::vector<std::string> chain_;
  std::set<std::string> seen_;
};

}  // namespace

void read_audio(Fields& fields, Scene& scene) {
  fields.optional("loudness", [&](const Node& n) { scene.loudness = n.number({-60, -5}); });
  fields.optional("audio", [&](const Node& list) {
    list.described_in("sound.md").each(0, limits::kSounds, [&](const Node& n) {
      scene.audio.push_back(read_sound(n));
    });
  });
  // A name may be missing only because what has it is wrong.
  Problems& problems = fields.node().problems();
  if (scene.audio.empty() || problems.any()) return;
  DuckChecker checker(scene, problems);
  for (const Sound& sound : scene.audio) {
    for (const Name& name : sound.duck.under) problems.attempt([&] { checker.check(name); });
  }
}

}  // namespace parallax
