#include <deque>

#include "base/error.h"
#include "base/os/folder_lock.h"
#include "base/os/interrupt.h"
#include "base/parallel.h"
#include "base/text.h"
#include "media/image/png_writer.h"
#include "media/output/formats.h"
#include "media/output/frame_pattern.h"
#include "pixel/straight.h"

namespace parallax {
namespace {

// Draws frames as the bytes of PNG files.
void draw_pngs(const FrameSource& source, FrameRange range,
               const std::function<void(int64_t index, const std::string& png)>& take) {
  // Kept from call to call, because fresh pages cost time.
  thread_local std::array<std::string, FrameSource::kFramesTogether> files;
  std::deque<PngEncoder> encoders;
  for (int64_t i = 0; i < range.count; ++i)
    encoders.emplace_back(source.size(), source.opaque(), files.at(i));
  draw_straight(source, range.first, static_cast<int>(range.count),
                [&](int slot, View<const Rgba> rows) { encoders[slot].add(rows); });
  for (int64_t i = 0; i < range.count; ++i) take(range.first + i, files[i]);
}

// Keeps a folder from silently mixing this render with an earlier one. `others` are the frames in it that
// this render did not replace.
void settle_other_frames(const std::set<int64_t>& others, const FramePattern& pattern, bool whole_scene,
                         const Output& output) {
  int64_t removed = 0;
  for (const int64_t number : others) {
    if (!whole_scene || number < output.scene_frames) continue;
    const fs::path stale = pattern.folder / pattern.name(number);
    std::error_code error;
    removed += fs::remove(stale, error);
    if (error) fail("{}: cannot remove this frame of an earlier render: {}", stale.string(), error.message());
  }
  if (removed > 0) {
    output.note(fmt::format("{}: removed {} that an earlier, longer render left", output.path.string(),
                            count_of(removed, "frame")));
  }
  if (!whole_scene && !output.shard && !others.empty()) {
    output.note(fmt::format("{}: kept {} from an earlier render", output.path.string(),
                            count_of(std::ssize(others), "other frame")));
  }
}

}  // namespace

void write_png_frames(const FrameSource& source, const Output& output) {
  const FramePattern pattern = FramePattern::of(output.path).value();
  const FrameRange frames = frames_to_write(source, output);
  const auto name_of = [&](int64_t index) { return pattern.name(source.number(index)); };
  for (const int64_t number : pattern.existing()) {
    const fs::path old = pattern.folder / pattern.name(number);
    if (fs::is_directory(old)) fail("{}: cannot write: it is a folder; move it away", old.string());
  }

  const Scratch sized(pattern.folder / name_of(0));
  std::error_code error;
  fs::create_directory(sized.path(), error);
  if (error) fail("{}: cannot write: {}", output.path.string(), error.message());
  const FrameRuns runs(frames, output.threads, frames_together(source.size()));
  parallel_for(output.threads, runs.count(), [&](int64_t i) {
    draw_pngs(source, runs[i],
              [&](int64_t index, const std::string& png) { write_file(sized.path() / name_of(index), png); });
  });

  const FolderLock lock(sized.path().parent_path());
  stop_if_interrupted();
  std::set<int64_t> others = pattern.existing();
  for (int64_t index = frames.first; index < frames.end(); ++index) {
    const fs::path target = pattern.folder / name_of(index);
    fs::rename(sized.path() / name_of(index), target, error);
    if (error) fail("{}: cannot write: {}", target.string(), error.message());
    others.erase(source.number(index));
  }
  settle_other_frames(others, pattern, source.count() == output.scene_frames, output);
}

void write_still(const FrameSource& source, const Output& output) {
  OutputFile file(output.path);
  draw_pngs(source, {0, 1}, [&](int64_t, const std::string& png) { file.write(png); });
  file.commit();
}

}  // namespace parallax
