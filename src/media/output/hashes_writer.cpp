#include <fmt/format.h>

#include "base/parallel.h"
#include "media/output/formats.h"
#include "media/output/hashes_file.h"
#include "media/video/video_facts.h"

namespace parallax {
namespace {

std::string hash_lines(const FrameSource& source, FrameRange range) {
  const std::vector<Digest> hashes = hash_frames(source, range.first, static_cast<int>(range.count));
  std::string lines;
  for (int64_t i = 0; i < range.count; ++i) {
    lines += hashes_line(source.number(range.first + i), hashes[i]);
  }
  return lines;
}

}  // namespace

void write_hashes(const FrameSource& source, const Output& output) {
  OutputFile file(output.path);
  file.write(hashes_header(source.size(), source.rate()));
  if (output.shard) {
    const PartTag tag{*output.shard, {source.rate(), source.count(), source.number(0), output.scene_frames}};
    file.write(fmt::format("# {}\n", tag.text()));
  }
  const FrameRuns runs(frames_to_write(source, output), output.threads, frames_together(source.size()));
  parallel_in_order(output.threads, runs.count(), [&](int64_t i) {
    return [&file, lines = hash_lines(source, runs[i])] { file.write(lines); };
  });
  file.commit();
}

}  // namespace parallax
