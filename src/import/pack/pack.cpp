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

// Whether the picture has the pack's cut-out layers painted into it.
bool is_flattened(const PackLayer& picture, const std::vector<PackLayer>& all) {
  double most = 0;
  int cutouts = 0;
  int glimpsed = 0;
  for (const PackLayer& layer : all) {
    if (layer.art.opaque() || &layer == &picture) continue;
    const Vec2 ratio = picture.art.size / layer.art.size;
    double share = 0;
    for (const double scale : {1.0, ratio.x, ratio.y}) {
      share = std::max(share, share_shown(layer.art, scale, picture.art));
    }
    most = std::max(most, share);
    ++cutouts;
    if (share > 0.1) ++glimpsed;
  }
  if (picture.hints.preview) {
    return most > 0.5 ||
           (picture.art.opaque() && !picture.hints.sky && !picture.hints.airborne && cutouts > 0);
  }
  // A numbered sky may have the layer in front of it painted in.
  const bool several = glimpsed >= std::min(cutouts, 2) || picture.hints.numbers.empty();
  return picture.art.opaque() && !picture.hints.sky && most > 0.7 && several;
}

// Opaque, and no mere strip of ground or water.
bool could_be_sky(const PackLayer& layer, double tallest) {
  return layer.art.opaque() && (layer.art.size.y >= tallest * 0.7 || layer.hints.sky ||
                                (layer.is_canvas() && !layer.hints.grounded));
}

}  // namespace

Pack read_pack(const fs::path& folder, Assets& assets, int threads, InitReport& report) {
  std::vector<PackLayer> all = load_layers(choose_files(folder, report), assets, threads);
  std::vector<bool> flattened;
  double tallest = 0;
  for (const PackLayer& layer : all) {
    flattened.push_back(is_flattened(layer, all));
    if (!flattened.back() && !layer.art.opaque()) tallest = std::max(tallest, layer.art.size.y);
    if (!flattened.back() && layer.is_canvas()) tallest = std::max(tallest, layer.art.size.y);
  }
  const auto omit = [&](const PackLayer& layer, const std::string& why) {
    report.omissions.push_back(layer.file.string() + ": " + why);
  };
  Pack pack;
  std::vector<PackLayer> skies;
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i].art.cover == 0) {
      omit(all[i], "it is wholly clear");
    } else if (flattened[i]) {
      omit(all[i], "a flattened preview");
    } else {
      (could_be_sky(all[i], tallest) ? skies : pack.layers).push_back(std::move(all[i]));
    }
  }
  const auto sky = std::ranges::min_element(skies, {}, [](const PackLayer& layer) {
    return std::tuple(layer.hints.preview, !layer.hints.sky, layer.hints.numbers.empty(), layer.art.detail);
  });
  for (const PackLayer& other : skies) {
    if (&other != &*sky) omit(other, "it is opaque, and would hide " + sky->file.filename().string());
  }
  if (sky != skies.end()) pack.sky = std::move(*sky);
  if (!pack.sky && pack.layers.empty()) {
    fail("{}: none of its pictures is a layer:\n{}", folder.string(), join(report.omissions, "\n"));
  }
  return pack;
}

}  // namespace parallax
