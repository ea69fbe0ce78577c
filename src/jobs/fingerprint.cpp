#include "jobs/fingerprint.h"

#include <fstream>
#include <map>

#include "base/file_cache.h"
#include "base/os/interrupt.h"
#include "base/os/system.h"
#include "base/version.h"

namespace parallax {
namespace {

// A file that many jobs share is read once, for as long as it is unchanged.
Digest digest_of_input(const fs::path& path) {
  static FileCache<Digest> digests;
  return digests.get(path, [&] { return digest_of_file(path); });
}

}  // namespace

Digest digest_of_file(const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return {};
  std::ifstream stream(path, std::ios::binary);
  Hasher hasher;
  std::string block(size_t{64} << 10, '\0');
  while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
    stop_if_interrupted();
    hasher.add(block.data(), stream.gcount());
  }
  return stream.eof() ? hasher.digest() : Digest();
}

Digest build_fingerprint() {
  // Not every library: an update to TLS or the C library changes no output.
  constexpr std::string_view kShaping[] = {
      "libav",       "libsw",      "libx264", "libvpx",       "libopus",   "libisal",    "libfreetype",
      "libharfbuzz", "libspng",    "librsvg", "libcairo",     "libpixman", "libpango",   "libwebp",
      "libdav1d",    "libebur128", "liblcms", "libturbojpeg", "libicu",    "libdeflate", "libimagequant"};
  Digest key = key_of(version(), digest_of_file(program_file()));
  for (const fs::path& library : loaded_libraries()) {
    const std::string name = library.filename();
    if (std::ranges::any_of(kShaping, [&](std::string_view prefix) { return name.starts_with(prefix); })) {
      key = key_of(key, digest_of_file(library));
    }
  }
  return key;
}

Digest render_fingerprint(const std::vector<fs::path>& inputs, const RenderOptions& options) {
  // Named one by one, so that a new option does not compile until it is counted here.
  const auto& [scene, selection, quality, platform, shard, poster, frame_index] = options;
  const auto& [overrides, size, views, allow_open_loop] = scene;
  const auto& [rate, duration, values, origins, repeat_to] = overrides;
  const auto& [solo, hide, flat, tile_edges] = views;
  const auto& [frames, at, every] = selection;
  Digest key = key_of(quality, platform != nullptr ? platform->name : "", size.value_or(Size()),
                      rate ? rate->text() : "", duration.value_or(-1), repeat_to.value_or(-1), flat,
                      tile_edges, frames.value_or(""), at.value_or(-1), every);
  for (const std::string& name : solo) key = key_of(key, "solo", name);
  for (const std::string& name : hide) key = key_of(key, "hide", name);
  // The last value of each variable counts, whatever their order.
  for (const auto& [name, value] : std::map<std::string, std::string>(values.rbegin(), values.rend())) {
    key = key_of(key, name, value);
  }
  for (const fs::path& input : inputs) key = key_of(key, digest_of_input(input));
  return key;
}

Digest sound_fingerprint(const Soundtrack& sound) {
  Digest key = sound.settings;
  for (const fs::path& file : sound.files) key = key_of(key, digest_of_input(file));
  return key;
}

}  // namespace parallax
