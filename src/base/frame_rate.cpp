#include "base/frame_rate.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "base/limits.h"
#include "base/text.h"

namespace parallax {
namespace {

std::optional<FrameRate> reduced(int64_t frames, int64_t seconds) {
  constexpr int64_t kLargestTerm = 1'000'000;
  if (frames <= 0 || seconds <= 0) return std::nullopt;
  const int64_t common = std::gcd(frames, seconds);
  if (frames / common > kLargestTerm || seconds / common > kLargestTerm) return std::nullopt;
  const FrameRate rate{static_cast<int>(frames / common), static_cast<int>(seconds / common)};
  if (rate.per_second() < limits::kMinFps || rate.per_second() > limits::kMaxFps) return std::nullopt;
  return rate;
}

}  // namespace

std::optional<FrameRate> FrameRate::parse(std::string_view text) {
  if (const auto terms = split(text, '/'); terms.size() == 2) {
    return reduced(parse_integer(terms[0]).value_or(0), parse_integer(terms[1]).value_or(0));
  }
  const std::optional<double> rate = parse_number(text);
  if (!rate || std::abs(*rate) > limits::kMaxFps) return std::nullopt;
  for (const int64_t whole : {24, 30, 48, 60, 120}) {
    if (std::abs(*rate - static_cast<double>(whole) / 1.001) < 0.0005) return reduced(whole * 1000, 1001);
  }
  return reduced(std::llround(*rate * 1000), 1000);
}

int64_t FrameRate::count_in(double duration) const { return std::llround(duration * frames / seconds); }

std::string FrameRate::text() const {
  return seconds == 1 ? fmt::format("{}", frames) : fmt::format("{}/{}", frames, seconds);
}

}  // namespace parallax
