#pragma once

#include "scene/read/fields.h"
#include "scene/read/read_scene.h"

// The parts of the scene reader. Each records the mistakes that it finds in the node's Problems, so its
// result is only meaningful when there are none.
namespace parallax {

// What reading any scene of a trailer shares.
struct Reading {
  ClipSeconds clip_seconds;
  std::vector<fs::path> sources;
  // The scene files being read, outermost first.
  std::vector<fs::path> chain;
  Total variables{limits::kSceneVariables, "variables", "each shot has its own copy of them, so use fewer"};
  int64_t layers = 0;
  int64_t shots = 0;
  int64_t scattered = 0;
  int64_t tiles = 0;
  size_t text_bytes = 0;
  // The command line has moved the end, so what now falls outside the scene is no mistake in it.
  bool end_moved = false;
};

// What content needs to know of the layer and the scene around it.
struct ReadContext {
  Reading& reading;
  Size frame;
  // The ridge layers read so far, by name.
  std::map<std::string, Layer>& ridges;
  Layer& layer;
  int depth = 0;
  // The layer, or a group that it is in, says how the camera moves it.
  bool space_given = false;
  // The layer has a "period" of its own.
  bool period_given = false;
};

// read_animation.cpp
Animated<double> read_animated_number(const Node& node, Node::Range range);
Animated<Vec2> read_animated_pair(const Node& node, Node::Range range = {});
Animated<Vec2> read_animated_pair_or_number(const Node& node, Node::Range range);
Animated<Color> read_animated_color(const Node& node);
Animated<Gain> read_animated_gain(const Node& node);

// read_fill.cpp
Fill read_fill(const Node& node);
Content read_color(const Node& node, ReadContext& context);
Content read_gradient(const Node& node, ReadContext& context);
Content read_haze(const Node& node, ReadContext& context);

// read_sheet.cpp
SheetGrid read_grid(Fields& fields, const char* cell_key);
std::vector<int> read_frame_numbers(const Node& node);
// Reads "fps" or "durations", for so many frames (0 if that is not known yet).
std::optional<std::vector<double>> read_durations(Fields& fields, size_t frames);
Content read_image(const Node& node, ReadContext& context);
Content read_sprite(const Node& node, ReadContext& context);

// video.cpp
Content read_video(const Node& node, ReadContext& context);
// Reads the keys of a shot that has "video". Its scene is one layer, which covers the frame.
void read_video_shot(Fields& fields, Shot& shot, const Reading& reading, Size frame);
// Its keys may name any shot, or the end, so it is read once those are known.
void read_video_shot_gain(const Node& node, Shot& shot);

// One file each.
Path read_path_data(const Node& node);
Content read_shapes(const Node& node, ReadContext& context);
Content read_ridge(const Node& node, ReadContext& context);
Content read_scatter(const Node& node, ReadContext& context);
Content read_tilemap(const Node& node, ReadContext& context);
Content read_text(const Node& node, ReadContext& context);
Content read_subtitles(const Node& node, ReadContext& context);
std::vector<EffectSpec> read_effects(const Node& node);
Camera read_camera(const Node& node);
// The shots' names come first, since any time may use them. Reading the shots then sets their times.
void declare_shots(const Node& node, Clock& clock);
std::vector<Shot> read_shots(const Node& node, const Variables& variables, Reading& reading, Size frame,
                             Clock& clock);
// Reads "audio" and "loudness". The shots and layers come first, since a sound may duck under them.
void read_audio(Fields& fields, Scene& scene);

// read_content.cpp
enum class ContentUse { kLayer, kScatterItem };
Content read_content(Fields& fields, ReadContext& context, ContentUse use);
Rect read_crop(const Node& node);
// Whether the layer's content ignores the camera unless it is told otherwise.
bool has_screen_content(const Node& layer);

// read_layer.cpp
void count_layers(const Node& list, size_t count, Reading& reading);
// `around.layer` is the group that the layers are in.
std::vector<Layer> read_layers(const Node& node, const ReadContext& context);

// read_variables.cpp
Variables read_variables(const Node& scene);
// The variable's default with its value replaced by typed text.
Variable with_typed_value(const std::string& name, const Variable& variable, const std::string& text);

// read_scene.cpp
FrameRate read_rate(const Node& node);
// What a scene gets from the command line, or from the trailer that it is a shot of.
struct SceneDefaults {
  Size size = Scene().size;
  std::optional<Tempo> tempo;
  std::optional<double> duration;
  // The duration replaces the scene's own.
  bool force_duration = false;
  std::optional<double> repeat_to;
};
Scene read_scene_node(const Node& node, const Variables& variables, Reading& reading,
                      const SceneDefaults& defaults);

}  // namespace parallax
