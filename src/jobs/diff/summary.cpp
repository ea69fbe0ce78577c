#include "jobs/diff/summary.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "jobs/markup.h"

namespace parallax {
namespace {

using Kind = FrameDifference::Kind;
using nlohmann::ordered_json;

const char* kind_name(Kind kind) {
  constexpr const char* kNames[] = {"same", "pixels", "hash", "size", "missing", "extra"};
  return kNames[static_cast<int>(kind)];
}

std::string shortened(std::vector<std::string> items, std::string_view separator) {
  constexpr size_t kMostListed = 10;
  const size_t count = items.size();
  if (count > kMostListed) {
    items.resize(kMostListed);
    items.push_back(fmt::format("and {} more", count - kMostListed));
  }
  return join(items, separator);
}

// Such as "3, 10-19".
std::string frames_that(const Comparison& comparison, std::initializer_list<Kind> kinds) {
  std::vector<std::string> ranges;
  for (const DifferentRange& range : comparison.ranges) {
    if (std::ranges::find(kinds, range.kind) == kinds.end()) continue;
    ranges.push_back(range.frames == 1 ? std::to_string(range.first)
                                       : fmt::format("{}-{}", range.first, range.last));
  }
  return shortened(ranges, ", ");
}

std::string percent(double fraction) {
  return fraction < 1e-4 ? "under 0.01%" : fmt::format("{:.{}f}%", 100 * fraction, fraction < 0.1 ? 2 : 1);
}

std::string describe(const DifferentRates& rates) {
  return fmt::format("{} fps, not {} fps", rates.actual.text(), rates.expected.text());
}

ordered_json decibels(double psnr) { return std::isinf(psnr) ? ordered_json() : ordered_json(psnr); }

}  // namespace

std::string describe(const FrameDifference& frame) {
  const Size a = frame.expected_size;
  const Size b = frame.actual_size;
  if (frame.kind == Kind::kMissing) return "it is expected, but missing";
  if (frame.kind == Kind::kExtra) return "it is not expected";
  if (frame.kind == Kind::kHash) return "its hash differs";
  if (frame.kind == Kind::kSize) {
    return fmt::format("it is {}x{}, not {}x{}", b.width, b.height, a.width, a.height);
  }
  const std::string where = frame.box.empty()
                                ? ""
                                : fmt::format(", within {}x{} at {},{}", frame.box.x.size(),
                                              frame.box.y.size(), frame.box.x.begin, frame.box.y.begin);
  return fmt::format("{} ({}) off by up to {}{}; PSNR {:.1f} dB", count_of(frame.pixels, "pixel"),
                     percent(static_cast<double>(frame.pixels) / a.width / a.height),
                     count_of(frame.most_levels, "level"), where, frame.psnr);
}

std::string headline(const Comparison& comparison) {
  const int64_t frames = std::ssize(comparison.numbers);
  const int64_t different = std::ssize(comparison.differences);
  if (comparison.stopped_early) {
    return fmt::format("frame {} differs; stopped there", comparison.numbers.back());
  }
  if (different > 0) {
    return fmt::format("{} of {} differ{}", different, count_of(frames, "frame"), different == 1 ? "s" : "");
  }
  if (comparison.rates) return "the frame rate differs: it is " + describe(*comparison.rates);
  std::string same = fmt::format("{} match{}", count_of(frames, "frame"), frames == 1 ? "es" : "");
  if (std::isinf(comparison.lowest_psnr)) return same;
  return fmt::format("{} within the limits; the lowest PSNR is {:.1f} dB", same, comparison.lowest_psnr);
}

std::string summary(const Comparison& comparison) {
  std::string text;
  const auto drawn_differently = [](const DifferentRange& range) { return range.kind == Kind::kHash; };
  if (comparison.revisions && std::ranges::any_of(comparison.ranges, drawn_differently)) {
    text = fmt::format(
        "{} is from revision {} of parallax's drawing and {} from revision {}, so frames can differ though "
        "the "
        "scene is the same.\nThe changelog says what is drawn differently; --update accepts the new "
        "frames.\n",
        comparison.expected, comparison.revisions->first, comparison.actual, comparison.revisions->second);
  }
  text += headline(comparison) + "\n";
  if (comparison.differences.empty()) return text;
  const auto line = [&](std::string_view label, const std::string& rest) {
    if (!rest.empty()) text += fmt::format("  {:<9}{}\n", label, rest);
  };
  const auto frame_line = [&](std::string_view label, const FrameDifference& frame) {
    line(label, fmt::format("frame {}: {}", frame.number, describe(frame)));
  };
  const auto only_in = [&](Kind kind, const std::string& side) {
    const std::string frames = frames_that(comparison, {kind});
    line(kind_name(kind), frames.empty() ? "" : fmt::format("{} (only in {})", frames, side));
  };
  if (comparison.rates) line("rate", describe(*comparison.rates) + "; frames are paired by number");
  line("changed", frames_that(comparison, {Kind::kPixels, Kind::kHash}));
  line("resized", frames_that(comparison, {Kind::kSize}));
  only_in(Kind::kMissing, comparison.expected);
  only_in(Kind::kExtra, comparison.actual);
  const FrameDifference& first = comparison.differences.front();
  frame_line("first", first);
  if (const FrameDifference* worst = comparison.worst(); worst != nullptr && worst != &first) {
    frame_line("worst", *worst);
  }
  if (comparison.different_pixels > first.pixels) {
    line("in all", count_of(comparison.different_pixels, "pixel"));
  }
  std::vector<std::string> layers;
  layers.reserve(comparison.layers.size());
  for (const LayerChange& layer : comparison.layers) {
    layers.push_back(layer.subject + (layer.change == "changed" ? " " : " was ") + layer.change);
  }
  line("cause", shortened(layers, "\n           "));
  return text;
}

ordered_json json_of(const FrameDifference& frame) {
  ordered_json json{{"frame", frame.number}, {"kind", kind_name(frame.kind)}, {"message", describe(frame)}};
  if (frame.kind != Kind::kPixels) return json;
  json["pixels"] = frame.pixels;
  json["max_levels"] = frame.most_levels;
  json["psnr"] = decibels(frame.psnr);
  json["box"] = {frame.box.x.begin, frame.box.y.begin, frame.box.x.size(), frame.box.y.size()};
  return json;
}

ordered_json json_of(const Comparison& comparison) {
  const FrameDifference* first = comparison.differences.empty() ? nullptr : &comparison.differences.front();
  const FrameDifference* worst = comparison.worst();
  const bool uncounted = std::ranges::count(comparison.ranges, Kind::kHash, &DifferentRange::kind) > 0;
  ordered_json ranges = ordered_json::array();
  for (const DifferentRange& range : comparison.ranges) {
    ranges.push_back({{"first", range.first},
                      {"last", range.last},
                      {"frames", range.frames},
                      {"kind", kind_name(range.kind)}});
  }
  ordered_json layers = ordered_json::array();
  for (const LayerChange& layer : comparison.layers) {
    layers.push_back({{"layer", layer.name.empty() ? ordered_json() : ordered_json(layer.name)},
                      {"subject", layer.subject},
                      {"change", layer.change}});
  }
  ordered_json rates;
  if (comparison.rates) {
    rates = {{"expected", comparison.rates->expected.per_second()},
             {"actual", comparison.rates->actual.per_second()}};
  }
  return {{"expected", comparison.expected},
          {"actual", comparison.actual},
          {"different_rates", rates},
          {"frames", comparison.numbers.size()},
          {"different_frames", comparison.differences.size()},
          {"different_pixels", uncounted ? ordered_json() : ordered_json(comparison.different_pixels)},
          {"first_different_frame", first != nullptr ? ordered_json(first->number) : ordered_json()},
          {"lowest_psnr", decibels(comparison.lowest_psnr)},
          {"stopped_early", comparison.stopped_early},
          {"first", first != nullptr ? json_of(*first) : ordered_json()},
          {"worst", worst != nullptr ? json_of(*worst) : ordered_json()},
          {"ranges", ranges},
          {"revisions", comparison.revisions ? ordered_json(*comparison.revisions) : ordered_json()},
          {"changed_layers", layers}};
}

// One test case, so that its name is the same from run to run.
std::string junit_of(const Comparison& comparison) {
  const bool failed = comparison.differs();
  const std::string text = escape_markup(summary(comparison));
  return fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="1" failures="{0}" errors="0">
  <testsuite name="parallax diff" tests="1" failures="{0}" errors="0" skipped="0">
    <testcase classname="parallax.diff" name="{1} against {2}">
      {3}
    </testcase>
  </testsuite>
</testsuites>
)",
      failed ? 1 : 0, escape_markup(comparison.actual), escape_markup(comparison.expected),
      failed ? fmt::format(R"(<failure message="{}">{}</failure>)", escape_markup(headline(comparison)), text)
             : fmt::format("<system-out>{}</system-out>", text));
}

}  // namespace parallax
