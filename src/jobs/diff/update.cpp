#include "jobs/diff/update.h"

#include "base/os/folder_lock.h"
#include "base/os/interrupt.h"
#include "media/image/png_stream.h"
#include "media/image/png_writer.h"
#include "media/output/hashes_file.h"
#include "media/output/png_frames.h"

namespace parallax {
namespace {

void check_step(const fs::path& path, std::error_code error) {
  if (error) fail("{}: cannot update: {}", path.string(), error.message());
}

void update_hashes(const Side& expected, Side& actual, const Numbers& fresh, const Numbers& gone,
                   const Numbers& compared, int threads) {
  OutputFile file(expected.path());
  std::map<int64_t, FrameHash> frames;
  parallel_in_runs(threads, fresh, actual.hashes_quickly(), [&](std::span<const int64_t> run) {
    return [&, run, hashes = actual.hashes(run)] {
      for (size_t i = 0; i < run.size(); ++i) frames[run[i]] = hashes[i];
    };
  });
  // The old lines are read only now, since another run may have updated other frames meanwhile.
  const FolderLock lock(file.folder());
  int revision = actual.revision().value_or(kDrawingRevision);
  if (fs::exists(expected.path())) {
    const HashesFile old = read_hashes(expected.path());
    // Frames that were not compared are still those of the old revision.
    if (!std::ranges::includes(compared, old.lines, {}, {}, &HashesFile::Line::frame)) {
      revision = old.revision;
    }
    for (const HashesFile::Line& line : old.lines) frames.insert({line.frame, {old.size, line.hash}});
  }
  for (const int64_t number : gone) frames.erase(number);
  if (frames.empty()) fail("{}: cannot update: it was changed meanwhile; try again", expected.name());
  const Size size = frames.begin()->second.size;
  std::string text =
      hashes_header(size, actual.rate().value_or(expected.rate().value_or(FrameRate())), revision);
  for (const auto& [number, frame] : frames) {
    if (frame.size != size) {
      fail("{}: cannot update: frames {} and {} would differ in size; update every frame, or delete the file",
           expected.name(), frames.begin()->first, number);
    }
    text += hashes_line(number, frame.hash);
  }
  file.write(text);
  file.commit();
}

void update_pngs(const Side& expected, Side& actual, const Numbers& fresh, const Numbers& gone, int threads,
                 Reporter& reporter) {
  const Scratch scratch(expected.file_of(0));
  const auto staged = [&](int64_t number) { return scratch.path() / expected.file_of(number).filename(); };
  parallel_in_order(threads, std::ssize(fresh), [&](int64_t i) {
    FrameRows frame = actual.rows(fresh[i]);
    // A PNG is kept as it is, but only once it has proved to be whole.
    const RgbaImage image = frame.image();
    std::string png = frame.file().starts_with(kPngSignature) ? frame.file()
                      : expected.kind() == Side::Kind::kStill ? encode_png(image, PngEffort::kSmall)
                                                              : encode_frame(image, fresh[i]);
    return [&, i, png = std::move(png)] { write_file(staged(fresh[i]), png); };
  });
  const FolderLock lock(scratch.path().parent_path());
  stop_if_interrupted();
  for (const int64_t number : fresh) move_into_place(staged(number), expected.file_of(number));
  std::map<int64_t, fs::path> stale;
  for (const int64_t number : gone) stale[number] = expected.file_of(number);
  remove_own_frames(stale, expected.path(), [&](const std::string& note) { reporter.note(note); });
}

void copy_video(const Side& expected, const Side& actual) {
  OutputFile file(expected.path());
  std::error_code error;
  fs::copy_file(actual.path(), file.unfinished_path(), fs::copy_options::overwrite_existing, error);
  check_step(expected.path(), error);
  file.commit();
}

}  // namespace

void check_updatable(const Side& expected, const Side& actual, const Numbers& numbers, bool all_frames) {
  const auto refuse = [&](const std::string& why) { fail("{}: cannot update: {}", expected.name(), why); };
  if (expected.kind() == Side::Kind::kScene)
    refuse("it is a scene; name the goldens first and the scene second");
  if (actual.kind() == Side::Kind::kHashes && expected.kind() != Side::Kind::kHashes) {
    refuse(fmt::format("{} holds no pixels", actual.name()));
  }
  if (expected.kind() == Side::Kind::kStill && numbers.size() > 1) {
    refuse("it holds one frame; pick it with --frames or --at");
  }
  if (expected.kind() == Side::Kind::kVideo &&
      (extension_of(actual.path()) != extension_of(expected.path()) || !all_frames)) {
    refuse("a video is replaced only as a whole, by another of its format; use `parallax render`");
  }
  if (!expected.same_rate(actual) && !std::ranges::includes(numbers, expected.numbers())) {
    refuse(
        "its rate would change, and some of its frames are not selected; update them all, or delete the "
        "file");
  }
  if (std::ranges::none_of(numbers, [&](int64_t number) { return actual.has(number); })) {
    refuse(fmt::format("{} has none of the selected frames", actual.name()));
  }
}

void update(const Side& expected, Side& actual, const Comparison& comparison, int threads,
            Reporter& reporter) {
  InputGuard guard;
  actual.protect(guard);
  Numbers fresh;
  Numbers gone;
  for (const FrameDifference& frame : comparison.differences) {
    (actual.has(frame.number) ? fresh : gone).push_back(frame.number);
    if (expected.kind() == Side::Kind::kFolder) guard.check(expected.file_of(frame.number));
  }
  if (expected.kind() != Side::Kind::kFolder) guard.check(expected.path());
  actual.prepare(fresh);
  if (expected.kind() == Side::Kind::kVideo) return copy_video(expected, actual);
  if (expected.kind() == Side::Kind::kHashes) {
    return update_hashes(expected, actual, fresh, gone, comparison.numbers, threads);
  }
  update_pngs(expected, actual, fresh, gone, threads, reporter);
}

}  // namespace parallax
