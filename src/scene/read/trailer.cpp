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

// A scene written inline has the trailer's variables and size; one in a file sees only the values that are
// set.
Scene read_shot_scene(const Node& node, const std::map<std::string, Setting>& settings,
                      const Variables& outer, Reading& reading, bool needs_duration, Size frame) {
  const auto read = [&](const Node& scene, Variables variables, Size size) {
    for (auto& [name, variable] : read_variables(scene)) variables[name] = std::move(variable);
    reading.variables.add(variables.size(), node.location());
    for (const auto& [name, setting] : settings) {
      if (!variables.contains(name)) {
        setting.location.fail("the shot's scene has no variable \"{}\"; {}", name,
                              suggest(name, names_of(variables)));
      }
      variables[name] = setting.value;
    }
    return read_scene_node(scene, variables, reading, needs_duration, size);
  };
  const fs::path path = node.is<Json::Object>() ? fs::path() : node.path();
  const Nested nested(reading, node, path);
  if (path.empty()) return read(node.described_in("scene.md"), outer, frame);
  if (!fs::exists(path)) node.location().fail("there is no file {}", path.string());
  const auto file = load_source(path);
  reading.sources.push_back(file->path);
  const Json json = parse_json(file);
  return read(Node(json, file, node.state()), {}, Scene().size);
}

Shot read_shot(const Node& node, const Variables& variables, Reading& reading, Size frame) {
  Shot shot;
  Fields::read(node, [&](Fields& fields) {
    std::map<std::string, Setting> settings;
    fields.optional("set", [&](const Node& members) {
      members.each_member([&](const std::string& name, const Node& n) {
        settings[name] = {n.to_variable(), n.location()};
      });
    });
    fields.number("start", shot.start, kSeconds);
    const bool timed = fields.number("duration", shot.duration, kSomeSeconds);
    fields.required("scene", [&](const Node& n) {
      shot.scene =
          std::make_shared<const Scene>(read_shot_scene(n, settings, variables, reading, !timed, frame));
      if (timed || node.problems().any()) return;
      shot.duration = shot.scene->duration - shot.start;
      if (shot.duration <= 0) {
        n.location().fail(R"("start" is past the end of this {} s scene; lower it, or give a "duration")",
                          shot.scene->duration);
      }
    });
    fields.optional("transition", [&](const Node& n) { shot.transition = read_transition(n); });
  });
  return shot;
}

}  // namespace

std::vector<Shot> read_shots(const Node& node, const Variables& variables, Reading& reading, Size frame) {
  if ((reading.shots += static_cast<int64_t>(node.size(1, limits::kShots))) > limits::kShots) {
    node.location().fail("too many shots; the limit is {} in all", limits::kShots);
  }
  std::vector<Shot> shots;
  node.described_in("trailers.md").each(1, limits::kShots, [&](const Node& item) {
    Shot shot = read_shot(item, variables, reading, frame);
    if (node.problems().any()) return;
    // Only two shots ever overlap. The first shot's transition leads in from the background.
    double room = shot.duration;
    if (!shots.empty()) {
      const Shot& previous = shots.back();
      room = std::min(room, previous.duration - previous.transition.duration);
      shot.at = previous.at + previous.duration - shot.transition.duration;
    }
    if (shot.transition.duration > room + 1e-9) {
      item.location().fail("the {} s transition does not fit its shots; make it at most {:g} s",
                           shot.transition.duration, room);
    }
    shots.push_back(std::move(shot));
  });
  return shots;
}

}  // namespace parallax
