#include "jobs/diff/comparison.h"

#include <set>

#include "base/spread.h"

namespace parallax {
namespace {

using Kind = FrameDifference::Kind;

// Thrown to stop the other threads at the first difference.
struct Stop {};

Numbers in_both(const Side& expected, const Side& actual, std::span<const int64_t> numbers) {
  Numbers both;
  std::ranges::copy_if(numbers, std::back_inserter(both),
                       [&](int64_t number) { return expected.has(number) && actual.has(number); });
  return both;
}

std::vector<FrameDifference> compare_run(Side& expected, Side& actual, std::span<const int64_t> numbers,
                                         const Tolerance& tolerance) {
  const bool only_hashes = expected.kind() == Side::Kind::kHashes || actual.kind() == Side::Kind::kHashes;
  // Two scenes are hashed first: that is much quicker than drawing whole frames.
  const bool hashed =
      only_hashes || (expected.hashes_quickly() && actual.hashes_quickly() && tolerance.ignored.empty());
  const Numbers both = hashed ? in_both(expected, actual, numbers) : Numbers();
  const std::vector<FrameHash> a = both.empty() ? std::vector<FrameHash>() : expected.hashes(both);
  const std::vector<FrameHash> b = both.empty() ? std::vector<FrameHash>() : actual.hashes(both);
  size_t next = 0;
  const auto compare = [&](int64_t number) -> FrameDifference {
    if (!expected.has(number)) return {number, Kind::kExtra};
    if (!actual.has(number)) return {number, Kind::kMissing};
    if (hashed) {
      const size_t i = next++;
      const Kind kind = a[i].size != b[i].size   ? Kind::kSize
                        : a[i].hash != b[i].hash ? Kind::kHash
                                                 : Kind::kNone;
      if (only_hashes || kind != Kind::kHash) return {number, kind, a[i].size, b[i].size};
    }
    FrameRows first = expected.rows(number);
    return compare_frames(number, std::move(first), actual.rows(number), tolerance);
  };
  std::vector<FrameDifference> frames;
  for (const int64_t number : numbers) frames.push_back(compare(number));
  return frames;
}

void add(const FrameDifference& frame, Comparison& comparison) {
  const bool continues = !comparison.ranges.empty() && comparison.ranges.back().kind == frame.kind &&
                         comparison.ranges.back().last == comparison.numbers.back();
  comparison.numbers.push_back(frame.number);
  comparison.different_pixels += frame.pixels;
  comparison.lowest_psnr = std::min(comparison.lowest_psnr, frame.psnr);
  if (frame.kind == Kind::kNone) return;
  comparison.differences.push_back(frame);
  if (!continues) comparison.ranges.push_back({frame.kind, frame.number});
  comparison.ranges.back().last = frame.number;
  ++comparison.ranges.back().frames;
}

}  // namespace

bool Comparison::only(Kind kind) const {
  return std::ranges::count(ranges, kind, &DifferentRange::kind) == std::ssize(ranges);
}

const FrameDifference* Comparison::worst() const {
  const auto badness = [](const FrameDifference& frame) {
    return std::tuple(frame.kind == Kind::kPixels, frame.pixels, -frame.psnr);
  };
  const auto found = std::ranges::max_element(differences, {}, badness);
  return found != differences.end() && found->kind == Kind::kPixels ? &*found : nullptr;
}

std::vector<FrameDifference> Comparison::sample(int64_t most) const {
  std::set<int64_t> picked;
  const auto pick = [&](int64_t number) {
    if (std::ssize(picked) < most) picked.insert(number);
  };
  if (const FrameDifference* frame = worst()) pick(frame->number);
  // Each range may have a cause of its own, however short it is.
  for (const int64_t i : spread(std::ssize(ranges), most / 2)) pick(ranges[i].first);
  // The first is picked already, so it takes no room.
  const int64_t more = std::ssize(differences) <= most ? most : most - std::ssize(picked) + 1;
  for (const int64_t i : spread(std::ssize(differences), more)) pick(differences[i].number);
  std::vector<FrameDifference> frames;
  std::ranges::copy_if(differences, std::back_inserter(frames),
                       [&](const FrameDifference& frame) { return picked.contains(frame.number); });
  return frames;
}

Comparison compare_sides(Side& expected, Side& actual, const Numbers& numbers, const CompareOptions& options,
                         Reporter& reporter) {
  Comparison comparison{expected.name(), actual.name()};
  if (expected.rate() && actual.rate() && !expected.same_rate(actual)) {
    comparison.rates = DifferentRates{*expected.rate(), *actual.rate()};
  }
  const Numbers both = in_both(expected, actual, numbers);
  expected.prepare(both);
  actual.prepare(both);
  const auto work = [&](std::span<const int64_t> run) -> Delivery {
    try {
      return [&, frames = compare_run(expected, actual, run, options.tolerance)] {
        for (const FrameDifference& frame : frames) {
          add(frame, comparison);
          if (options.fail_fast && frame.kind != Kind::kNone) throw Stop();
        }
        reporter.advance(std::ssize(frames));
      };
    } catch (const Error&) {
      // In its turn, so that it cannot overtake an earlier frame's result.
      return [error = std::current_exception()] { std::rethrow_exception(error); };
    }
  };
  reporter.begin("comparing", std::ssize(numbers));
  try {
    parallel_in_runs(options.threads, numbers, expected.hashes_quickly() && actual.hashes_quickly(), work);
  } catch (const Stop&) {
    comparison.stopped_early = comparison.numbers.size() < numbers.size();
  }
  reporter.end();
  return comparison;
}

}  // namespace parallax
