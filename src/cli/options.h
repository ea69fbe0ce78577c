#pragma once

#include "base/os/cores.h"
#include "cli/command.h"
#include "jobs/variants.h"

// Options that several commands share, and readers for their values. The targets must outlive the parse.
namespace parallax {

struct CommonOptions {
  int threads = available_cores();
  bool quiet = false;
  bool json = false;
};

void add_common_options(Command& command, CommonOptions& options);
// --size, --fps, --duration and --set.
void add_scene_options(Command& command, SceneOptions& options);
// --solo, --hide, --flat and --tile-edges.
void add_view_options(Command& command, Views& views);
// --frames, --every and --at.
void add_selection_options(Command& command, Selection& selection);
// All of the above but the common ones, and --quality, --poster and --shard.
void add_render_options(Command& command, RenderOptions& options);

// --for, with a list of platforms. Each is given once, in the user's order.
void add_platforms_option(Command& command, std::vector<const Platform*>& platforms);
// --data and --for.
void add_variant_options(Command& command, VariantOptions& options);

int64_t integer_value(const std::string& text, int64_t least, int64_t most);
double number_value(const std::string& text, double least, double most);
// "1920x1080".
Size size_value(const std::string& text);
// The index of the name, in any letter case.
size_t choice_value(const std::string& text, const std::vector<std::string>& names);

}  // namespace parallax
