#include "jobs/selection.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace parallax {
namespace {

struct Range {
  int64_t first = 0;
  int64_t last = 0;
};

Range parse_range(std::string_view text, int64_t count) {
  const auto ends = split(text, '-');
  const auto first = parse_integer(ends.front());
  const auto last = ends.size() == 2 && trim(ends[1]).empty() ? std::max(count - 1, first.value_or(0))
                                                              : parse_integer(ends.back());
  if (ends.size() > 2 || !first || !last || *last < *first) {
    fail("--frames: \"{}\" is not a frame or a range; write it like 7, 0-59 or 0,30,60-69", text);
  }
  if (*last >= count) fail("--frames: there is no frame {}; the frames are 0 to {}", *last, count - 1);
  return {*first, *last};
}

}  // namespace

int64_t frame_at(double seconds, FrameRate rate, int64_t count, std::string_view option) {
  if (seconds < 0 || seconds > rate.time_of(count) + 1e-9) {
    fail("{}: {} s is outside the scene, which is {:g} s long", option, seconds, rate.time_of(count));
  }
  return std::min(rate.count_in(seconds), count - 1);
}

std::vector<int64_t> Selection::numbers(int64_t count, FrameRate rate) const {
  std::vector<Range> ranges;
  if (at) {
    const int64_t frame = frame_at(*at, rate, count, "--at");
    ranges.push_back({frame, frame});
  }
  if (frames) {
    for (const std::string_view part : split(*frames, ',')) ranges.push_back(parse_range(part, count));
  }
  if (ranges.empty()) ranges.push_back({0, count - 1});
  std::sort(ranges.begin(), ranges.end(), [](Range a, Range b) { return a.first < b.first; });
  std::vector<int64_t> picked;
  int64_t seen = 0;
  int64_t next = 0;
  for (const Range range : ranges) {
    for (next = std::max(next, range.first); next <= range.last; ++next) {
      if (seen++ % every == 0) picked.push_back(next);
    }
  }
  return picked;
}

}  // namespace parallax
