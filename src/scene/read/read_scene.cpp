#include "scene/read/read_scene.h"

#include "scene/read/readers.h"

namespace parallax {
namespace {

constexpr int64_t kFormatVersion = 1;

// Checked before all else: a newer scene's keys would only give a list of false mistakes.
void refuse_newer_version(const Node& node) {
  std::optional<SourceLocation> newer;
  int64_t version = kFormatVersion;
  Fields::read_some(node, [&](Fields& fields) {
    fields.optional("version", [&](const Node& n) {
      version = n.integer(1, 1'000'000);
      if (version > kFormatVersion) newer = n.location();
    });
  });
  if (newer) {
    newer->fail(
        "the scene is in format version {}, and this parallax reads up to version {}; upgrade parallax",
        version, kFormatVersion);
  }
}

Size read_size(const Node& node) {
  node.pair();
  const Size size{static_cast<int>(node[0].integer(1, limits::kFrameSide)),
                  static_cast<int>(node[1].integer(1, limits::kFrameSide))};
  if (int64_t{size.width} * size.height > limits::kFramePixels) {
    node.location().fail("the frame is too large; the limit is {} pixels", limits::kFramePixels);
  }
  return size;
}

void read_atmosphere(Fields& fields, Mix& atmosphere) {
  fields.required("color", [&](const Node& n) { atmosphere.color = read_animated_color(n); });
  fields.required("density", [&](const Node& n) { atmosphere.amount = read_animated_number(n, {0, 100}); });
}

Tempo read_tempo(const Node& node) {
  Tempo tempo;
  Fields::read(node, [&](Fields& fields) {
    fields.required("bpm", [&](const Node& n) { tempo.bpm = n.number({1, 1000}); });
    fields.number("beats_per_bar", tempo.beats_per_bar, {1, 64});
  });
  return tempo;
}

void read_loop(const Node& node, Scene& scene) {
  scene.loop = node.is<Json::Object>() || node.boolean();
  if (!node.is<Json::Object>()) return;
  Fields::read(node, [&](Fields& fields) {
    fields.required("crossfade", [&](const Node& n) {
      // A shorter --duration is no mistake in the scene.
      scene.loop_crossfade = std::min(n.number(kSomeSeconds), scene.duration);
    });
  });
}

// Reads the shots and the duration, either of which may depend on the other, and sets the clock by them.
void read_timeline(Fields& fields, Scene& scene, const Variables& variables, Reading& reading,
                   const SceneDefaults& defaults, Clock& clock) {
  clock.tempo = defaults.tempo;
  fields.optional("tempo", [&](const Node& n) {
    // If it is wrong, that is one mistake, and not one more for each beat.
    clock.tempo = Tempo();
    clock.tempo = read_tempo(n);
  });
  const bool trailer = fields.optional("shots", [&](const Node& n) { declare_shots(n, clock); });
  std::optional<double> duration;
  const auto read_duration = [&](bool named) {
    return fields.optional("duration", [&](const Node& n) {
      if (named == (n.is<std::string>() && clock.is_named(n.text()))) duration = n.number(kSomeSeconds);
    });
  };
  const bool timed = read_duration(false);
  // A trailer's shots keep their lengths, so a shorter --duration only cuts it off.
  const auto set_end = [&] {
    const double own = duration.value_or(0);
    clock.set_end(defaults.force_duration ? std::max(*defaults.duration, trailer ? own : 0) : own);
  };
  if (defaults.force_duration || duration) set_end();
  fields.optional("shots",
                  [&](const Node& n) { scene.shots = read_shots(n, variables, reading, scene.size, clock); });
  read_duration(true);

  if (!duration && !scene.shots.empty()) duration = scene.shots.back().at + scene.shots.back().duration;
  if (!duration) duration = defaults.duration.value_or(limits::kSeconds);
  set_end();
  scene.duration = scene.loop_duration = defaults.force_duration ? *defaults.duration : *duration;
  fields.optional("shots", [&](const Node& n) {
    for (size_t i = 0; i < scene.shots.size() && !n.problems().any(); ++i) {
      if (n[i].has("video")) read_video_shot_gain(n[i], scene.shots[i]);
    }
  });
  fields.optional("loop", [&](const Node& n) { read_loop(n, scene); });
  if (!timed && !trailer && (!defaults.duration || scene.loop)) {
    fields.lacks("the key \"duration\" is missing; add the scene's length in seconds");
  }
}

}  // namespace

FrameRate read_rate(const Node& node) {
  const auto rate = FrameRate::parse(node.is<double>()        ? fmt::format("{}", node.number())
                                     : node.is<std::string>() ? node.text()
                                                              : "");
  if (!rate) {
    node.expected(fmt::format("a number from {} to {}, or a ratio such as \"30000/1001\"", limits::kMinFps,
                              limits::kMaxFps));
  }
  return *rate;
}

void check_length(const Scene& scene) {
  if (scene.frame_count() < 1) {
    scene.location.fail("{} s at {} fps is no frames at all; make the duration longer", scene.duration,
                        scene.rate.text());
  }
  if (scene.frame_count() > limits::kFrames) {
    scene.location.fail("the scene has {} frames; the limit is {}", scene.frame_count(), limits::kFrames);
  }
}

Scene read_scene_node(const Node& node, const Variables& variables, Reading& reading,
                      const SceneDefaults& defaults) {
  refuse_newer_version(node);
  Scene scene{defaults.size};
  Clock clock;
  scene.location = scene.camera.location = node.location();
  Fields::read(node.with_variables(&variables).with_clock(&clock), [&](Fields& fields) {
    for (const char* key : {"$schema", "description", "version", "variables"}) fields.ignore(key);
    fields.optional("size", [&](const Node& n) { scene.size = read_size(n); });
    fields.optional("fps", [&](const Node& n) { scene.rate = read_rate(n); });
    read_timeline(fields, scene, variables, reading, defaults, clock);
    fields.optional("background", [&](const Node& n) { scene.background = read_animated_color(n); });
    fields.optional("camera", [&](const Node& n) { scene.camera = read_camera(n); });
    fields.optional("atmosphere", [&](const Node& n) {
      Fields::read(n, [&](Fields& inner) { read_atmosphere(inner, scene.atmosphere); });
    });
    fields.optional("effects", [&](const Node& n) { scene.effects = read_effects(n); });
    fields.number("motion_blur", scene.shutter_angle, {0, 360});
    fields.optional("layers", [&](const Node& n) {
      Layer top;
      std::map<std::string, Layer> ridges;
      scene.layers = read_layers(n, {reading, scene.size, ridges, top});
    });
    // The sound plays on while a loop repeats.
    if (defaults.repeat_to) clock.set_end(*defaults.repeat_to);
    read_audio(fields, scene);
  });
  return scene;
}

Scene read_scene(const std::shared_ptr<const SourceFile>& file, const Overrides& overrides,
                 const ClipSeconds& clip_seconds, ReadState state) {
  const Json json = parse_json(file);
  const Node node(json, file, state);
  if (!node.is<Json::Object>()) node.expected("a scene: an object with \"duration\" and \"layers\"");
  Variables variables = read_variables(node);
  for (const auto& setting : overrides.values) {
    state.problems.attempt([&] {
      const std::string& name = setting.first;
      const auto found = variables.find(name);
      if (found == variables.end()) {
        fail("{}: the scene has no variable \"{}\"; {}", file->path.string(), name,
             suggest(name, names_of(variables)));
      }
      found->second = with_typed_value(name, found->second, setting.second);
      if (overrides.origins.contains(name)) found->second.file = overrides.origins.at(name);
    });
  }
  std::vector<fs::path> sources;
  const auto read = [&](const Node& root) {
    Reading reading{.clip_seconds = clip_seconds,
                    .sources = {file->path},
                    .chain = {file->path},
                    .end_moved = overrides.duration.has_value()};
    Scene scene = read_scene_node(root, variables, reading,
                                  {.duration = overrides.duration,
                                   .force_duration = overrides.duration.has_value(),
                                   .repeat_to = overrides.repeat_to});
    sources.insert(sources.end(), reading.sources.begin(), reading.sources.end());
    return scene;
  };
  Scene scene = read(node);
  // It is read again for each shape that it has keys for, so their mistakes are found whatever the output.
  for (const std::string_view shape : std::set(state.shapes_seen)) {
    state = {.problems = std::move(state.problems),
             .paths = std::move(state.paths),
             .most_keys_listed = state.most_keys_listed,
             .shape = shape};
    (shape == "square" ? scene.square : scene.portrait) = std::make_shared<const Scene>(read(node));
  }
  state.problems.raise();
  scene.rate = overrides.rate.value_or(scene.rate);
  if (overrides.repeat_to && !scene.loop) {
    scene.location.fail(R"(--repeat-to repeats a looping scene; add "loop": true, or use --duration)");
  }
  scene.duration = overrides.repeat_to.value_or(scene.duration);
  scene.sources = std::move(sources);
  check_length(scene);
  return scene;
}

Variables read_defaults(const fs::path& path) {
  const auto file = load_source(path);
  const Json json = parse_json(file);
  ReadState state;
  Variables variables = read_variables(Node(json, file, state));
  state.problems.raise();
  return variables;
}

}  // namespace parallax
