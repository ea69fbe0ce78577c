#include "import/pack/pack.h"

#include <set>

#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"

namespace parallax {
namespace {

// Of one picture in several formats, the earliest here is used.
constexpr std::string_view kFormats[] = {".png", ".svg", ".webp", ".tga", ".gif", ".bmp", ".jpg", ".jpeg"};

using Files = std::vector<fs::path>;

size_t format_of(const fs::path& file) {
  return std::ranges::find(kFormats, extension_of(file)) - std::begin(kFormats);
}

// The pictures in each folder that has some. Maps are noted, for the user who meant one of those.
std::map<fs::path, Files> find_pictures(const fs::path& root, InitReport& report) {
  std::map<fs::path, Files> folders;
  std::set<std::string> others;
  std::error_code error;
  fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const fs::path& path = entry->path();
    const std::string extension = extension_of(path);
    const bool hidden = path.filename().string().starts_with('.') || path.filename() == "__MACOSX";
    if (hidden || entry.depth() >= limits::kPackDepth) entry.disable_recursion_pending();
    if (std::error_code unknown; hidden || entry->is_directory(unknown)) continue;
    if (format_of(path) < std::size(kFormats)) folders[path.parent_path()].push_back(path);
    if (extension == ".tmx" || extension == ".tmj") {
      others.insert(path.string() + ": a Tiled map; to use it, name it in place of the folder");
    }
  }
  if (error) fail("{}: cannot read the folder: {}", root.string(), error.message());
  report.omissions.insert(report.omissions.end(), others.begin(), others.end());
  return folders;
}

// One scene's files: those of the fullest folder, or all of them if each has a folder to itself.
Files choose_files(const fs::path& root, InitReport& report) {
  const std::map<fs::path, Files> folders = find_pictures(root, report);
  if (folders.empty()) {
    fail("{}: there are no pictures here; name a folder of PNG, JPEG, WebP, GIF, BMP, TGA or SVG layers",
         root.string());
  }
  const auto best = std::ranges::max_element(folders, {}, [](const auto& folder) {
    const size_t count = folder.second.size();
    const std::string name = lower_case(folder.first.filename().string());
    const bool named = name.find("layer") != std::string::npos || name.find("parallax") != std::string::npos;
    return std::pair(count > 1 && named, count);
  });
  Files files;
  for (const auto& [folder, pictures] : folders) {
    if (folder == best->first || best->second.size() == 1) {
      files.insert(files.end(), pictures.begin(), pictures.end());
    } else {
      report.omissions.push_back(fmt::format("{}: {} outside {}, where the layers seem to be",
                                             folder.string(), count_of(std::ssize(pictures), "picture"),
                                             best->first.string()));
    }
  }
  std::ranges::sort(files, {}, [](const fs::path& file) {
    return std::tuple(file.parent_path(), file.stem(), format_of(file), file);
  });
  Files distinct;
  for (const fs::path& file : files) {
    if (!distinct.empty() && fs::path(distinct.back()).replace_extension(file.extension()) == file) {
      report.omissions.push_back(
          fmt::format("{}: another format of {}", file.string(), distinct.back().string()));
    } else {
      distinct.push_back(file);
    }
  }
  if (distinct.size() > limits::kPackPictures) {
    fail("{}: {} pictures are too many for one scene's layers; name a folder with at most {}",
         best->first.string(), distinct.size(), limits::kPackPictures);
  }
  return distinct;
}

// The words that most names start with are the pack's, and say nothing about a layer.
std::vector<std::string> short_names(const Files& files) {
  const bool scattered = files.front().parent_path() != files.back().parent_path();
  std::vector<std::string> names;
  for (const fs::path& file : files) {
    names.push_back((scattered ? file.parent_path().filename().string() + "-" : "") + file.stem().string());
  }
  std::string prefix;
  for (const std::string& name : names) {
    for (size_t end = prefix.size() + 1; end < name.size(); ++end) {
      if (std::string_view("-_ ").find(name[end - 1]) == std::string_view::npos) continue;
      const auto shares = [&](const std::string& other) {
        return other.size() > end && other.starts_with(name.substr(0, end));
      };
      const auto sharing = static_cast<size_t>(std::ranges::count_if(names, shares));
      const auto telling = static_cast<size_t>(std::ranges::count_if(
          names, [&](const std::string& other) { return shares(other) || NameHints(other).preview; }));
      if (sharing > 1 && telling == names.size()) prefix = name.substr(0, end);
    }
  }
  for (std::string& name : names) {
    if (name.starts_with(prefix)) name.erase(0, prefix.size());
  }
  return names;
}

std::vector<PackLayer> load_layers(const Files& files, Assets& assets, int threads) {
  std::vector<std::optional<ArtFacts>> facts(files.size());
  parallel_for(threads, std::ssize(files), [&](int64_t i) { facts[i].emplace(*assets.art(files[i])); });
  const std::vector<std::string> names = short_names(files);
  std::vector<PackLayer> layers;
  for (size_t i = 0; i < files.size(); ++i) {
    layers.push_back({files[i], names[i], NameHints(names[i]), std::move(*facts[i])});
  }
  return layers;
}

// Opaque, and no mere strip of ground or water.
bool could_be_sky(const PackLayer& layer, double tallest) {
  return layer.art.opaque() && (layer.art.size.y >= tallest * 0.7 || layer.hints.sky ||
                                (layer.is_canvas() && !layer.hints.grounded));
}

// For a second opaque picture: whether it is the ground below that sky, and not another sky.
bool is_ground_under(const PackLayer& layer, const PackLayer& sky) {
  const Vec2 ratio = layer.art.size / sky.art.size;
  const bool belongs = ratio.x == 1 || !layer.hints.numbers.empty() || layer.hints.scenery;
  return belongs && !layer.hints.sky && !layer.hints.preview && ratio.y < 0.97 * std::min(ratio.x, 1.0);
}

// Whether the opaque pictures are strips of one width that make a frame together, and the rest mere objects.
bool is_stack_of_rows(const std::vector<PackLayer>& layers) {
  std::vector<const PackLayer*> rows;
  double height = 0;
  for (const PackLayer& layer : layers) {
    if (layer.art.opaque() ? !layer.is_strip() : layer.art.sides > 0) return false;
    if (!layer.art.opaque()) continue;
    rows.push_back(&layer);
    height += layer.art.size.y;
    if (layer.art.size.x != rows.front()->art.size.x) return false;
  }
  const auto skies = std::ranges::count_if(rows, [](const PackLayer* row) { return row->hints.sky; });
  return rows.size() > 1 && skies <= 1 && height <= rows.front()->art.size.x * 0.7;
}

void omit(const PackLayer& layer, const std::string& why, InitReport& report) {
  report.omissions.push_back(layer.file.string() + ": " + why);
}

Pack with_sky_chosen(std::vector<PackLayer> layers, InitReport& report) {
  double tallest = 0;
  for (const PackLayer& layer : layers) {
    if (!layer.art.opaque() || layer.is_canvas()) tallest = std::max(tallest, layer.art.size.y);
  }
  Pack pack;
  std::vector<PackLayer> skies;
  for (PackLayer& layer : layers)
    (could_be_sky(layer, tallest) ? skies : pack.layers).push_back(std::move(layer));
  if (skies.empty()) return pack;
  const auto sky = std::ranges::min_element(skies, {}, [](const PackLayer& layer) {
    return std::tuple(layer.hints.preview, !layer.hints.sky, layer.hints.numbers.empty(), -layer.art.size.y,
                      layer.art.detail);
  });
  pack.sky = std::move(*sky);
  skies.erase(sky);
  for (PackLayer& other : skies) {
    if (is_ground_under(other, *pack.sky)) {
      pack.layers.push_back(std::move(other));
    } else {
      omit(other, "it is opaque, and would hide " + pack.sky->file.filename().string(), report);
    }
  }
  return pack;
}

}  // namespace

Pack read_pack(const fs::path& folder, Assets& assets, int threads, InitReport& report) {
  std::vector<PackLayer> all = load_layers(choose_files(folder, report), assets, threads);
  const std::vector<std::string> strays = find_strays(all);
  std::vector<PackLayer> layers;
  for (size_t i = 0; i < all.size(); ++i) {
    if (strays[i].empty()) {
      layers.push_back(std::move(all[i]));
    } else {
      omit(all[i], strays[i], report);
    }
  }
  if (layers.empty()) {
    fail("{}: none of its pictures is a layer:\n{}", folder.string(), join(report.omissions, "\n"));
  }
  if (!is_stack_of_rows(layers)) return with_sky_chosen(std::move(layers), report);
  Pack pack;
  for (PackLayer& layer : layers) (layer.art.opaque() ? pack.rows : pack.layers).push_back(std::move(layer));
  return pack;
}

}  // namespace parallax
