#include "jobs/init.h"

#include "import/draft.h"
#include "jobs/inputs.h"

namespace parallax {
namespace {

// For a frame 1080 high.
constexpr std::string_view kStarterLayers = R"([
  {"name": "sky", "gradient": {"stops": ["#22306e", "#b8628c", "#ffc58a"], "to": 760}},
  {"name": "sun", "shapes": [{"circle": [0, 0], "radius": 90, "fill": "#fff1cf"}], "align": [0.68, 0.4], "factor": 0},
  {"name": "peaks", "ridge": {"seed": 3, "height": 380, "base": 780, "fill": "#7a5a94"}, "factor": 0.1},
  {"name": "mist", "haze": {"color": "#ffc9a8", "opacity": 0.7, "from": 420, "to": 860}},
  {"name": "crags", "ridge": {"seed": 8, "height": 280, "base": 900, "fill": "#4d4076"}, "factor": 0.3},
  {"name": "hills", "ridge": {"seed": 5, "height": 150, "base": 980, "style": "smooth", "fill": "#2b2c55"}, "factor": 0.6},
  {"name": "ground", "ridge": {"seed": 2, "height": 110, "base": 1070, "style": "smooth", "fill": "#141733"}, "factor": 1},
  {"name": "title", "text": {"content": "{title}", "size": 110, "bold": true}, "align": [0.5, 0.16]}
])";

void draft_starter(Size frame, Draft& draft) {
  draft.begin(frame, 10);
  draft.scene["variables"] = {{"title", "Parallax"}};
  draft.scene["camera"] = {{"velocity", {240, 0}}};
  Value& layers = draft.scene["layers"] = Value::parse(kStarterLayers);
  const double scale = static_cast<double>(frame.height) / kUsualFrame.height;
  const auto resize = [scale](Value& owner) {
    for (const char* key : {"from", "to", "height", "base", "size", "radius"}) {
      if (owner.contains(key)) owner[key] = number(std::ceil(owner[key].get<double>() * scale));
    }
  };
  for (Value& layer : layers) {
    for (Value& content : layer) resize(content.is_array() ? content.front() : content);
  }
  draft.report.decisions.emplace_back("a starter scene that needs no art: a sky, four ridges and a title");
}

void check_output(const InitOptions& options) {
  if (options.output == "-") return;
  const std::string name = options.output.string();
  if (extension_of(options.output) != ".json") fail("{}: a scene's name must end in .json", name);
  std::error_code error;
  if (!options.force && fs::exists(fs::symlink_status(resolved(options.output), error))) {
    fail("{}: it exists already; choose another name with -o, or replace it with --force", name);
  }
}

void draft_scene(const InitOptions& options, RunContext& context, Draft& draft) {
  if (!options.source) return draft_starter(options.size.value_or(kUsualFrame), draft);
  const fs::path& source = *options.source;
  std::error_code error;
  if (fs::is_directory(source, error))
    return draft_from_pack(source, options.size, context.art, context.threads, draft);
  if (!fs::exists(source, error)) fail("{}: there is no such folder or file", source.string());
  const std::string extension = extension_of(source);
  if (extension != ".tmx" && extension != ".tmj" && extension != ".json" && extension != ".xml") {
    fail("{}: name a folder of layers or a Tiled map (.tmx, .tmj or .json){}", source.string(),
         extension == ".zip" ? "; unpack this one first" : "");
  }
  draft_from_tiled(source, options.size.value_or(kUsualFrame), context.art, draft);
}

}  // namespace

InitReport init_scene(const InitOptions& options, RunContext& context) {
  check_output(options);
  Draft draft{.folder = fs::absolute(options.output).parent_path()};
  draft_scene(options, context, draft);
  InputGuard guard;
  guard.protect({draft.sources.begin(), draft.sources.end()}, "init");
  guard.check(options.output);
  const auto file = std::make_shared<const SourceFile>(SourceFile{options.output, draft.text()});
  if (file->text.size() > limits::kJsonBytes) {
    fail("the scene would be over {} MB, which is the limit; split the map", limits::kJsonBytes >> 20);
  }
  // This makes the scene's folder, through which its paths lead.
  OutputFile output(options.output);
  try {
    const LoadedScene trial(read_scene(file), {}, context);
  } catch (const Error& error) {
    fail("nothing was written, because the scene would not render:\n{}", error.what());
  }
  output.write(file->text);
  output.commit();
  return std::move(draft.report);
}

}  // namespace parallax
