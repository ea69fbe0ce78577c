// Tries the examples in README.md and docs/. A block's label says how:
//   json   a whole scene, which must render with no other file;
//   jsonc  a part of a scene; if its first line is a comment such as `// name.json`, it is saved as that
//   file; sh     commands, run in the page's order in a folder that has scenes/, art/, music.mp3 and
//   voice.wav.
// Blocks with other labels are not tried.
#include <regex>

#include "docs/validator.h"
#include "media/image/png_writer.h"
#include "support/scenes.h"

namespace parallax::test {
namespace {

using nlohmann::json;

struct Block {
  std::string label;
  // "page:line".
  std::string location;
  std::string text;
};

std::vector<std::string> pages() {
  std::vector<std::string> names;
  for (const char* folder : {"", "docs"}) {
    for (const auto& entry : fs::directory_iterator(source_dir() / folder)) {
      if (entry.path().extension() == ".md") names.push_back(folder / entry.path().filename());
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<Block> blocks_of(const std::string& page) {
  const std::string text = read_file(source_dir() / page, limits::kJsonBytes);
  std::vector<Block> blocks;
  std::optional<size_t> indent;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (!trim(line).starts_with("```")) {
      if (indent) blocks.back().text += fmt::format("{}\n", line.substr(std::min(*indent, line.size())));
    } else if (indent) {
      indent.reset();
    } else {
      indent = line.find('`');
      blocks.push_back({std::string(trim(line).substr(3)), fmt::format("{}:{}", page, number)});
    }
  }
  return blocks;
}

std::vector<Block> blocks_labelled(const std::string& label) {
  std::vector<Block> blocks;
  for (const std::string& page : pages()) {
    for (const Block& block : blocks_of(page)) {
      if (block.label == label) blocks.push_back(block);
    }
  }
  return blocks;
}

// The scenes that a fragment could be part of. It is an object, or some keys of one.
std::vector<json> scenes_around(const std::string& fragment) {
  const bool whole = json::accept(fragment, true);
  const json part = parse_with_comments(whole ? fragment : "{" + fragment + "\n}");
  const auto completed = [&](json object) {
    if (part.is_object()) object.update(part);
    return object;
  };
  std::vector<json> scenes{completed({{"duration", 1}})};
  for (const char* list : {"layers", "shots", "audio"}) scenes.push_back({{"duration", 1}, {list, {part}}});
  scenes.push_back({{"duration", 1}, {"layers", {completed({{"image", "a.png"}})}}});
  scenes.push_back({{"shots", {completed({{"scene", "a.json"}})}}});
  return scenes;
}

// What a reader of the manual has: a built checkout's examples, a pack of layers and some music.
void stock(const Workspace& work) {
  fs::copy(source_dir() / "scenes", work / "scenes", fs::copy_options::recursive);
  for (const char* program : {"bin/parallax", "build/parallax", "scripts/run"}) {
    fs::create_directory((work / program).parent_path());
    fs::create_symlink(source_dir() / "tests/docs/bin/parallax", work / program);
  }
  const std::pair<const char*, const char*> pack[] = {
      {"sky", R"({"gradient": {"stops": ["#28468c", "#faaa78"]}})"},
      {"mountains", R"({"ridge": {"seed": 1, "height": 150, "base": 260, "fill": "#5a5a8c"}})"},
      {"hills", R"({"ridge": {"seed": 2, "height": 60, "base": 300, "style": "smooth", "fill": "#34466b"}})"},
      {"trees", R"({"ridge": {"seed": 3, "height": 50, "base": 345, "peaks": 40, "fill": "#142033"}})"}};
  for (const auto& [name, layer] : pack) {
    const TestScene art(fmt::format(
        R"({{"size": [640, 360], "duration": 1, "background": "transparent", "layers": [{}]}})", layer));
    write_png(work / fmt::format("art/{}.png", name), art.frame());
  }
  ASSERT_EQ(work.run("ffmpeg -v error -f lavfi -i sine=d=20:r=8000 music.mp3 -t 1 voice.wav").status, 0);
}

TEST(Manual, WholeScenesRenderAndFitTheSchema) {
  const std::vector<Block> blocks = blocks_labelled("json");
  ASSERT_FALSE(blocks.empty());
  const Workspace empty;
  std::vector<json> scenes;
  for (const Block& block : blocks) {
    const auto render = [&] {
      const TestScene scene(block.text, empty / "", {.size = Size{192, 108}});
      const int64_t last = scene.loaded().spec().frame_count() - 1;
      for (const int64_t frame : {int64_t{0}, last / 2, last}) scene.frame(frame);
    };
    ASSERT_EQ(error_of(render), "no error") << block.location;
    scenes.push_back(parse_with_comments(block.text));
  }
  const std::vector<std::string> objections = schema_objections(scenes);
  for (size_t i = 0; i < blocks.size(); ++i) EXPECT_EQ(objections[i], "") << blocks[i].location;
}

TEST(Manual, FragmentsFitTheSchema) {
  const std::vector<Block> blocks = blocks_labelled("jsonc");
  ASSERT_FALSE(blocks.empty());
  std::vector<json> scenes;
  for (const Block& block : blocks) {
    ASSERT_NO_THROW(for (json& scene
                         : scenes_around(block.text)) scenes.push_back(std::move(scene)))
        << block.location;
  }
  const std::vector<std::string> objections = schema_objections(scenes);
  const auto each = std::ssize(scenes) / std::ssize(blocks);
  auto first = objections.begin();
  for (const Block& block : blocks) {
    EXPECT_THAT(std::vector(first, first + each), testing::Contains("")) << block.location;
    first += each;
  }
}

class Commands : public testing::TestWithParam<std::string> {};

TEST_P(Commands, RunInOrder) {
  const Workspace work;
  stock(work);
  const std::regex saved_as(R"(// ([\w-]+\.json)\n)");
  for (const Block& block : blocks_of(GetParam())) {
    std::smatch name;
    if (std::regex_search(block.text, name, saved_as, std::regex_constants::match_continuous)) {
      work.write(name.str(1), block.text);
    }
    if (block.label != "sh") continue;
    const Outcome outcome = work.run(
        "set -euo pipefail; export REAL_PARALLAX=$(command -v parallax) PATH=$PWD/bin:$PATH\n" + block.text);
    ASSERT_EQ(outcome.status, 0) << block.location << "\n" << block.text << outcome.out << outcome.err;
  }
}

std::vector<std::string> pages_with_commands() {
  std::vector<std::string> names = pages();
  std::erase_if(names, [](const std::string& page) {
    return std::ranges::count(blocks_of(page), "sh", &Block::label) == 0;
  });
  return names;
}

INSTANTIATE_TEST_SUITE_P(Manual, Commands, testing::ValuesIn(pages_with_commands()), [](const auto& page) {
  return std::regex_replace(fs::path(page.param).stem().string(), std::regex("\\W"), "_");
});

}  // namespace
}  // namespace parallax::test
