#include "media/output/hashes_file.h"

#include <fmt/format.h>

#include "pixel/straight.h"

namespace parallax {

std::string hashes_header(Size size, FrameRate rate, int revision) {
  return fmt::format("# parallax hashes {} size={}x{} fps={} revision={}\n", kHashesVersion, size.width,
                     size.height, rate.text(), revision);
}

std::string hashes_line(int64_t frame, Digest hash) { return fmt::format("{} {}\n", frame, hash.hex()); }

std::vector<Digest> hash_frames(const FrameSource& source, int64_t first, int frames) {
  std::vector<Hasher> hashers(frames);
  draw_straight(source, first, frames, [&](int slot, View<const Rgba> rows) {
    hashers[slot].add(rows.pixels, sizeof(Rgba) * rows.size.width * rows.size.height);
  });
  std::vector<Digest> hashes(frames);
  std::ranges::transform(hashers, hashes.begin(), &Hasher::digest);
  return hashes;
}

}  // namespace parallax
