#include "base/text.h"
#include "scene/read/readers.h"

namespace parallax {
namespace {

Transition read_transition(const Node& node) {
  using Kind = Transition::Kind;
  Transition transition{.duration = 0.5};
  const auto read_kind = [&](const Node& n) {
    transition.kind = n.choice<Kind>({{"cut", Kind::kCut},
                                      {"fade", Kind::kFade},
                                      {"dip", Kind::kDip},
                                      {"wipe", Kind::kWipe},
                                      {"slide", Kind::kSlide},
                                      {"iris", Kind::kIris}});
  };
  if (node.is<std::string>()) {
    read_kind(node);
  } else {
    Fields::read(node, [&](Fields& fields) {
      fields.required("type", read_kind);
      fields.number("duration", transition.duration, kSeconds);
      fields.optional("color", [&](const Node& n) { transition.color = n.color(); });
      fields.optional("direction", [&](const Node& n) {
        transition.direction =
            n.choice<Vec2>({{"left", {-1, 0}}, {"right", {1, 0}}, {"up", {0, -1}}, {"down", {0, 1}}});
      });
      fields.optional("center", [&](const Node& n) { transition.centre = n.pair(kFraction); });
    });
  }
  if (transition.kind == Kind::kCut) transition.duration = 0;
  return transition;
}

// Keeps a scene (nameless, if it is inline) on the chain of those being read.
class Nested {
 public:
  Nested(Reading& reading, const Node& where, const fs::path& file) : reading_(reading) {
    const auto same = [&](const fs::path& outer) {
      std::error_code missing;
      return fs::equivalent(outer, file, missing);
    };
    if (std::any_of(reading.chain.begin(), reading.chain.end(), same)) {
      std::vector<std::string> names;
      for (const fs::path& outer : reading.chain) {
        if (!outer.empty()) names.push_back(outer.string());
      }
      where.location().fail("a scene includes itself: {} -> {}", join(names, " -> "), file.string());
    }
    if (reading.chain.size() > limits::kShotDepth) {
      where.location().fail("shots are nested too deeply; the limit is {}", limits::kShotDepth);
    }
    reading.chain.push_back(file);
  }
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;
  ~Nested() { reading_.chain.pop_back(); }

 private:
  Reading& reading_;
};

struct Setting {
  Variable value;
  SourceLocation location;
};

// A scene written inline has the trailer's variables, size and tempo; one in a file sees only the values that
// are set.
Scene read_shot_scene(const Node& node, const std::map<std::string, Setting>& settings,
                      const Variables& outer, Reading& reading, std::optional<double> duration, Size frame) {
  const auto read = [&](const Node& scene, Variables variables, const SceneDefaults& defaults) {
    for (auto& [name, variable] : read_variables(scene)) variables[name] = std::move(variable);
    reading.variables.add(variables.size(), node.location());
    for (const auto& [name, setting] : settings) {
      if (!variables.contains(name)) {
        setting.location.fail("the shot's scene has no variable \"{}\"; {}", name,
                              suggest(name, names_of(variables)));
      }
      variables[name] = setting.value;
    }
    return read_scene_node(scene, variables, reading, defaults);
  };
  const fs::path path = node.is<Json::Object>() ? fs::path() : node.path();
  const Nested nested(reading, node, path);
  if (path.empty()) return read(node.described_in("scene.md"), outer, {frame, node.clock()->tempo, duration});
  if (!fs::exists(path)) node.location().fail("there is no file {}", path.string());
  const auto file = load_source(path);
  reading.sources.push_back(file->path);
  const Json json = parse_json(file);
  return read(Node(json, file, node.state()), {}, {.duration = duration});
}

// `previous_end` is nothing for the first shot, whose transition leads in from the background.
Shot read_shot(const Node& node, const Variables& variables, Reading& reading, Size frame,
               std::optional<double> previous_end, Clock& clock) {
  Shot shot;
  Fields::read(node, [&](Fields& fields) {
    fields.optional("name", [&](const Node& n) { shot.name = n.text(); });
    fields.optional("transition", [&](const Node& n) { shot.transition = read_transition(n); });
    if (previous_end) shot.at = *previous_end - shot.transition.duration;
    if (!shot.name.empty()) clock.set_shot_start(shot.name, shot.at);
    if (node.has("video")) return read_video_shot(fields, shot, reading, frame);
    // So that it is suggested for a misspelling.
    fields.ignore("video");
    std::map<std::string, Setting> settings;
    fields.optional("set", [&](const Node& members) {
      members.each_member([&](const std::string& name, const Node& n) {
        settings[name] = {n.to_variable(), n.location()};
      });
    });
    fields.number("start", shot.start, kSeconds);
    const bool timed = fields.number("duration", shot.duration, kSomeSeconds);
    fields.required("scene", [&](const Node& n) {
      const auto length = timed ? std::optional(shot.start + shot.duration) : std::nullopt;
      shot.scene =
          std::make_shared<const Scene>(read_shot_scene(n, settings, variables, reading, length, frame));
      if (timed || node.problems().any()) return;
      shot.duration = shot.scene->duration - shot.start;
      if (shot.duration <= 0) {
        n.location().fail(R"("start" is past the end of this {} s scene; lower it, or give a "duration")",
                          shot.scene->duration);
      }
    });
  });
  if (!shot.name.empty()) clock.set_shot_end(shot.name, shot.at + shot.duration);
  return shot;
}

}  // namespace

void declare_shots(const Node& node, Clock& clock) {
  node.each(1, limits::kShots, [&](const Node& item) {
    Fields::read_some(item, [&](Fields& fields) {
      fields.optional("name", [&](const Node& n) {
        if (!n.text().empty()) clock.declare_shot(n.text(), n.location());
      });
    });
  });
}

std::vector<Shot> read_shots(const Node& node, const Variables& variables, Reading& reading, Size frame,
                             Clock& clock) {
  if ((reading.shots += static_cast<int64_t>(node.size(1, limits::kShots))) > limits::kShots) {
    node.location().fail("too many shots; the limit is {} in all", limits::kShots);
  }
  std::vector<Shot> shots;
  std::optional<double> end;
  node.described_in("trailers.md").each(1, limits::kShots, [&](const Node& item) {
    Shot shot = read_shot(item, variables, reading, frame, end, clock);
    end = shot.at + shot.duration;
    if (node.problems().any()) return;
    // Only two shots ever overlap.
    double room = shot.duration;
    if (!shots.empty()) room = std::min(room, shots.back().duration - shots.back().transition.duration);
    if (shot.transition.duration > room + 1e-9) {
      item.location().fail("the {} s transition does not fit its shots; make it at most {:g} s",
                           shot.transition.duration, room);
    }
    shots.push_back(std::move(shot));
  });
  return shots;
}

}  // namespace parallax
