#include "jobs/diff/diff.h"

#include "jobs/diff/report.h"
#include "jobs/diff/summary.h"
#include "jobs/diff/update.h"

namespace parallax {
namespace {

// The selected frames that either side has.
Numbers select_frames(Side& expected, Side& actual, const Selection& selection) {
  const std::optional<FrameRate> rate = actual.rate() ? actual.rate() : expected.rate();
  if (selection.at && !rate) fail("--at: PNG files have no frame rate; use --frames");
  const int64_t last =
      std::max(expected.numbers().empty() ? 0 : expected.numbers().back(), actual.numbers().back());
  Numbers numbers = selection.numbers(last + 1, rate.value_or(FrameRate()));
  if (!selection.whole()) {
    expected.assume_selection(numbers);
    actual.assume_selection(numbers);
  }
  std::erase_if(numbers, [&](int64_t number) { return !expected.has(number) && !actual.has(number); });
  if (numbers.empty()) {
    fail("neither {} nor {} has any of the selected frames", expected.name(), actual.name());
  }
  return numbers;
}

void check_options(const Side& expected, const Side& actual, const DiffOptions& options) {
  for (const Side* side : {&expected, &actual}) {
    if (side->kind() == Side::Kind::kHashes && !options.tolerance.exact()) {
      fail(
          "{}: hashes can only be compared exactly; leave out --tolerance, --max-pixels, --min-psnr and "
          "--ignore",
          side->name());
    }
  }
  const Overrides& overrides = options.scene.overrides;
  if (expected.loaded() == nullptr && actual.loaded() == nullptr &&
      (options.scene.size || overrides.rate || overrides.duration || !overrides.values.empty())) {
    fail("--size, --fps, --duration and --set change a scene, and neither side is one");
  }
}

void check_outputs(const Side& side, const DiffOptions& options) {
  if (options.report) check_report_folder(*options.report, side);
  if (!options.junit) return;
  InputGuard guard;
  side.protect(guard);
  guard.check(*options.junit);
  // Goldens that --update has yet to make are no input.
  if (resolved(*options.junit) == resolved(side.path())) {
    fail("{}: --update writes this file; give --junit another name", side.name());
  }
}

// The usual reasons for a difference that is no fault of the picture's.
void give_hints(const Side& expected, const Side& actual, const Comparison& comparison,
                const DiffOptions& options, Reporter& reporter) {
  const auto is_video = [](const Side& side) { return side.kind() == Side::Kind::kVideo; };
  if (comparison.differences.empty() || options.update) return;
  if (comparison.only(FrameDifference::Kind::kExtra) && options.selection.whole()) {
    reporter.note(fmt::format("if {} is meant to hold only some frames, name them with --frames or --every",
                              expected.name()));
  }
  if (comparison.only(FrameDifference::Kind::kPixels) && is_video(expected) != is_video(actual) &&
      options.tolerance.exact()) {
    reporter.note("most video is lossy; --min-psnr allows for that");
  }
}

}  // namespace

Comparison diff(const fs::path& expected_path, const fs::path& actual_path, const DiffOptions& options,
                RunContext& context, Reporter& reporter) {
  constexpr int kFramesForLayers = 8;
  if (options.update && options.fail_fast) fail("--update needs every frame compared; leave out --fail-fast");
  const std::unique_ptr<Side> expected = open_side(expected_path, options.scene, context, options.update);
  const std::unique_ptr<Side> actual = open_side(actual_path, options.scene, context, false);
  check_options(*expected, *actual, options);
  check_outputs(*expected, options);
  check_outputs(*actual, options);
  const Numbers numbers = select_frames(*expected, *actual, options.selection);
  if (options.update) check_updatable(*expected, *actual, numbers, options.selection.whole());
  // Opened now, so that a name that cannot be written is refused before the work is done.
  std::optional<OutputFile> junit;
  if (options.junit) junit.emplace(*options.junit);

  Comparison comparison = compare_sides(*expected, *actual, numbers,
                                        {options.tolerance, options.fail_fast, context.threads}, reporter);
  if (expected->revision() && actual->revision() && expected->revision() != actual->revision()) {
    comparison.revisions = {*expected->revision(), *actual->revision()};
  }
  if (expected->loaded() != nullptr && actual->loaded() != nullptr) {
    comparison.layers = changed_layers(*expected->loaded(), *actual->loaded(),
                                       comparison.sample(kFramesForLayers), context.threads);
  }
  give_hints(*expected, *actual, comparison, options, reporter);
  if (junit) {
    junit->write(junit_of(comparison));
    junit->commit();
  }
  if (options.report) {
    write_report(*options.report, *expected, *actual, comparison, options.tolerance, context.threads);
  }
  if (options.update && comparison.differs()) {
    update(*expected, *actual, comparison, context.threads, reporter);
  }
  return comparison;
}

}  // namespace parallax
