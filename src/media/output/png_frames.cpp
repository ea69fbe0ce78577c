#include "media/output/png_frames.h"

#include <array>
#include <deque>
#include <fstream>

#include "base/error.h"
#include "base/os/folder_lock.h"
#include "base/os/interrupt.h"
#include "base/parallel.h"
#include "base/text.h"
#include "media/image/mark.h"
#include "media/image/png_stream.h"
#include "media/image/png_writer.h"
#include "media/output/formats.h"
#include "media/output/frame_index.h"
#include "pixel/straight.h"

namespace parallax {
namespace {

std::string purpose_of(int64_t number) { return fmt::format("frame {}", number); }

void write_run(const FrameSource& source, FrameRange run, const FramePattern& pattern,
               const Scratch& scratch) {
  // Kept from call to call, because fresh pages cost time.
  thread_local std::array<std::string, FrameSource::kFramesTogether> files;
  std::deque<PngStream> streams;
  for (int64_t i = 0; i < run.count; ++i) streams.emplace_back(source.size(), source.opaque(), files.at(i));
  draw_straight(source, run.first, static_cast<int>(run.count),
                [&](int slot, View<const Rgba> rows) { streams[slot].add(rows); });
  for (int64_t i = 0; i < run.count; ++i) {
    const int64_t number = source.number(run.first + i);
    add_mark(files[i], purpose_of(number));
    write_file(scratch.path() / pattern.name(number), files[i]);
  }
}

// A frame that an optimiser has rewritten has lost its mark, and is known by its size. A power cut may leave
// an empty one.
bool is_earlier_frame(const fs::path& file, int64_t number, Size size) {
  const std::string start = fmt::format("{}{}IHDR{}{}", kPngSignature, big_endian(13), big_endian(size.width),
                                        big_endian(size.height));
  std::error_code error;
  const uintmax_t bytes = fs::file_size(file, error);
  if (error) return false;
  std::string found(start.size(), '\0');
  std::ifstream(file, std::ios::binary).read(found.data(), std::ssize(found));
  return bytes == 0 || found == start || has_mark(file, purpose_of(number));
}

// Keeps a folder from silently mixing this render with an earlier one. `others` are the frames in it that
// this render did not replace.
void settle_other_frames(const std::set<int64_t>& others, const FramePattern& pattern, bool whole_scene,
                         const Output& output) {
  if (whole_scene) {
    std::map<int64_t, fs::path> past_the_end;
    for (const int64_t number : others) {
      if (number >= output.scene_frames) past_the_end[number] = pattern.file(number);
    }
    remove_own_frames(past_the_end, output.path, output.note);
  } else if (!output.shard && !others.empty()) {
    output.note(fmt::format("{}: kept {} that the folder had", output.path.string(),
                            count_of(std::ssize(others), "other frame")));
  }
}

}  // namespace

void check_png_frames(const FrameSource& source, const Output& output) {
  const FramePattern pattern = FramePattern::of(output.path).value();
  const std::set<int64_t> existing = pattern.existing(output.frame_index);
  const FrameRange frames = frames_to_write(source, output);
  for (int64_t index = frames.first; index < frames.end(); ++index) {
    const int64_t number = source.number(index);
    if (!existing.contains(number) || is_earlier_frame(pattern.file(number), number, source.size())) continue;
    fail(
        "{}: frame {} would replace this, and it is not a frame of an earlier render; move it away, or give "
        "the frames another name or folder",
        pattern.file(number).string(), number);
  }
}

void write_png_frames(const FrameSource& source, const Output& output) {
  const FramePattern pattern = FramePattern::of(output.path).value();
  const FrameRange frames = frames_to_write(source, output);
  const Scratch scratch(pattern.file(source.number(0)));
  const FrameRuns runs(frames, output.threads, frames_together(source.size()));
  parallel_for(output.threads, runs.count(),
               [&](int64_t i) { write_run(source, runs[i], pattern, scratch); });

  const FolderLock lock(scratch.path().parent_path());
  stop_if_interrupted();
  std::set<int64_t> others = pattern.existing(output.frame_index);
  for (int64_t index = frames.first; index < frames.end(); ++index) {
    const int64_t number = source.number(index);
    move_into_place(scratch.path() / pattern.name(number), pattern.file(number));
    const bool is_new = others.erase(number) == 0;
    if (is_new && output.frame_index != nullptr) output.frame_index->add(pattern, number);
  }
  settle_other_frames(others, pattern, source.count() == output.scene_frames, output);
}

std::string encode_frame(const RgbaImage& image, int64_t number) {
  constexpr int kRowsAtOnce = 16;
  std::string file;
  PngStream stream(image.size(), is_opaque(image), file);
  for (int top = 0; top < image.height(); top += kRowsAtOnce) {
    stream.add(image.view().part({{0, image.width()}, {top, std::min(top + kRowsAtOnce, image.height())}}));
  }
  add_mark(file, purpose_of(number));
  return file;
}

void remove_own_frames(const std::map<int64_t, fs::path>& frames, const fs::path& sequence,
                       const std::function<void(const std::string&)>& note) {
  int64_t removed = 0;
  std::vector<fs::path> left;
  for (const auto& [number, file] : frames) {
    std::error_code error;
    if (has_mark(file, purpose_of(number))) {
      removed += fs::remove(file, error) ? 1 : 0;
    } else if (fs::exists(file, error)) {
      // Otherwise another shard has just removed it.
      left.push_back(file);
    }
    if (error) fail("{}: cannot remove this frame of an earlier render: {}", file.string(), error.message());
  }
  if (removed > 0) {
    note(fmt::format("{}: removed {} that an earlier, longer render left", sequence.string(),
                     count_of(removed, "frame")));
  }
  if (!left.empty()) {
    note(fmt::format("{}: left {}{} alone: named like a frame, but not known to be one that parallax wrote",
                     sequence.string(), left.front().filename().string(),
                     left.size() > 1 ? " and " + count_of(std::ssize(left) - 1, "other file") : ""));
  }
}

}  // namespace parallax
