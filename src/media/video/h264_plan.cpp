// How an MP4 is planned.
//
// x264 spends most of its time finding out where the cuts are and how fast things move. The renderer knows
// both before it draws, so that analysis is switched off, and x264 is told instead. A video is encoded in
// pieces of about two seconds (pieces.h), and each piece gets three decisions:
//
// 1. Frame types. A cut is a keyframe. Between reference frames go as many B-frames as the motion allows.
// 2. A recipe: how finely to quantise and how hard to search. It follows from --quality, from the motion, and
//    from how rough the piece's middle frame is.
// 3. Finer quantisers for the parts of a keyframe that stand still, since later frames copy those.
//
// Nothing is known in advance of how a clip moves or where it cuts. A piece that shows one has short runs of
// B-frames, so that every frame has a reference nearby on its own side of a cut, and x264 looks ahead to see
// which blocks later frames copy. None of its frames is drawn out of turn, because the clip would be decoded
// twice.
//
// All pieces share one stream header, so a setting that the header records is chosen once for the video.
// The numbers were tuned on the example scenes; `scripts/bench quality` shows what a change does to them.
#include "media/video/h264_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "media/video/luma.h"

namespace parallax {
namespace {

// Stream headers record this and weighted prediction, so neither may vary from piece to piece.
constexpr int kMostBFrames = 7;

// Pixels a frame.
constexpr double kFast = 16;
// Shares of the picture. Flat vector art has about 0.03 detail; undithered art has about 0.05 grain, and a
// dithered sky makes that 0.6.
constexpr double kDetailed = 0.05;
constexpr double kGrainy = 0.35;
// What holds for one frame in this many or fewer does not decide the settings.
constexpr int kRare = 8;

bool fades(const Motion& motion) { return motion.fade >= 1; }

// Weighted prediction slows every frame by a tenth, which a few short transitions do not repay.
bool fades_often(const FrameSource& source) {
  constexpr int kStep = 8;
  int64_t fading = 0;
  for (int64_t index = 1; index < source.count(); index += kStep) {
    fading += fades(source.motion(index)) ? kStep : 0;
  }
  return fading * kRare > source.count();
}

// B-frames cost little as long as the references on both sides still resemble them.
int b_frames_for(const Motion& motion) {
  constexpr double kMostTravel = 400;
  constexpr int kMostInAFadeOrAClip = 3;
  const double most = fades(motion) || motion.footage ? kMostInAFadeOrAClip : kMostBFrames;
  return static_cast<int>(std::clamp(kMostTravel / std::max(length(motion.speed), 1.0), 1.0, most));
}

std::vector<AVPictureType> frame_types(const std::vector<Motion>& motions, int most_b_frames) {
  std::vector<AVPictureType> types;
  int run = 0;
  int longest = most_b_frames;
  for (size_t i = 0; i < motions.size(); ++i) {
    const bool starts_shot = i == 0 || motions[i].cut;
    const bool ends_shot = i + 1 == motions.size() || motions[i + 1].cut;
    longest = std::min(longest, b_frames_for(motions[i]));
    if (starts_shot || ends_shot || run >= longest) {
      types.push_back(starts_shot ? AV_PICTURE_TYPE_I : AV_PICTURE_TYPE_P);
      run = 0;
      longest = most_b_frames;
    } else {
      types.push_back(AV_PICTURE_TYPE_B);
      ++run;
    }
  }
  return types;
}

bool is_common(const std::vector<Motion>& motions, auto holds) {
  return std::ranges::count_if(motions, holds) * kRare > std::ssize(motions);
}

// Which frames may split a block of 16 pixels into parts that move on their own, as x264 spells it.
constexpr const char* kSplitNone = "";
constexpr const char* kSplitInP = "p8x8,";
constexpr const char* kSplitInPAndB = "p8x8,b8x8,";

// x264's `subme`. Both refine motion to a quarter of a pixel, and the second weighs each block's modes
// better.
constexpr int kQuickestAnalysis = 1;
constexpr int kCarefulAnalysis = 2;

// x264's `deblock`: 0 is its usual strength, and at -6 the filter all but stops.
constexpr int kUsualDeblocking = 0;
constexpr int kLightDeblocking = -1;
constexpr int kFaintDeblocking = -3;
constexpr int kNoDeblocking = -6;

// The defaults give the frame types similar quantisers, so that the picture does not pulse.
struct Recipe {
  // `crf`: lower is finer, and 6 less takes about twice the bytes.
  double rate_factor;
  // `qcomp`: at 1, busy frames are quantised as finely as calm ones.
  double evenness = 0.8;
  // `ipratio` and `pbratio`: how many times finer than a P-frame a keyframe is, and coarser a B-frame.
  double keyframe_ratio = 1.5;
  double b_frame_ratio = 1.7;
  int analysis = kCarefulAnalysis;
  const char* splits = kSplitNone;
  int deblocking = kLightDeblocking;
};

constexpr Recipe kHighQuality{.rate_factor = 12, .splits = kSplitInPAndB, .deblocking = kFaintDeblocking};
// A B-frame's share of the motion does not fit pixel art, which needs vectors of its own. The deblocking
// filter smears it, by mixing in a fourth pixel that it has not tested for an edge.
constexpr Recipe kPixelArt{.rate_factor = 19.3, .splits = kSplitInPAndB, .deblocking = kNoDeblocking};
// Fine detail takes many more bytes unless blocks are split and their modes weighed.
constexpr Recipe kFineDetail{.rate_factor = 19, .splits = kSplitInP};
// Broad shapes are coded as well by the quickest analysis.
constexpr Recipe kBroadShapes{.rate_factor = 18.8, .b_frame_ratio = 1.8, .analysis = kQuickestAnalysis};
// If they are dithered, that takes a finer quantiser.
constexpr Recipe kDitheredShapes{.rate_factor = 17.8,
                                 .evenness = 0.7,
                                 .keyframe_ratio = 2,
                                 .b_frame_ratio = 2,
                                 .analysis = kQuickestAnalysis,
                                 .deblocking = kUsualDeblocking};

// At a high rate, the look ahead sees less of how long a block will last, which takes a finer quantiser.
constexpr Recipe footage_recipe(bool high_rate) {
  return {.rate_factor = high_rate ? 15.4 : 15.9,
          .evenness = 0.6,
          .splits = kSplitInP,
          .deblocking = kUsualDeblocking};
}
// These replace the settings before them, and no header records them. The macroblock tree does for footage
// what favour_what_stays does for layers. Footage need not move steadily, and has no dither to keep.
constexpr const char* kFootageSettings = ":mbtree=1:rc-lookahead=12:direct=spatial:fast-pskip=1";

// These two use a fixed quantiser, and need no look at the picture.
constexpr const char* kDraftSettings = "qp=24:ipratio=2:pbratio=2.5:me=hex:subme=1";
constexpr const char* kLosslessSettings = "qp=0:bframes=0";

Recipe recipe_for(const std::vector<Motion>& motions, Roughness picture) {
  if (is_common(motions, &Motion::crisp)) return kPixelArt;
  if (picture.detail > kDetailed) return kFineDetail;
  return picture.grain > kGrainy ? kDitheredShapes : kBroadShapes;
}

std::string settings_for(const Recipe& recipe, bool fast) {
  return fmt::format(
      "crf={0}:qcomp={1}:ipratio={2}:pbratio={3}:subme={4}:partitions={5}i8x8,i4x4:deblock={6},{6}:"
      // Without a macroblock tree, a rate factor looks ahead at the P-frames only, which is cheap.
      "mbtree=0:rc-lookahead=0:"
      // Regions need adaptive quantisation to be on, and gain nothing from quantisers finer than 4.
      "aq-mode=1:aq-strength=0.01:qpmin=4:"
      // A fade, or dither that moves, changes every block a little, and by default x264 drops such changes.
      "fast-pskip=0:dct-decimate=0:deadzone-inter=14:me={7}",
      recipe.rate_factor, recipe.evenness, recipe.keyframe_ratio, recipe.b_frame_ratio, recipe.analysis,
      recipe.splits, recipe.deblocking,
      // `umh` is the only quick search that reaches past 16 pixels.
      fast ? "umh:merange=56" : "hex");
}

// Has the encoder quantise these parts of a frame so many steps finer than the rest.
void refine(AVFrame& frame, const std::vector<Box>& parts, int steps) {
  constexpr int kAllSteps = 51;
  if (parts.empty()) return;
  const size_t bytes = parts.size() * sizeof(AVRegionOfInterest);
  uint8_t* next =
      av::allocated(av_frame_new_side_data(&frame, AV_FRAME_DATA_REGIONS_OF_INTEREST, bytes))->data;
  for (const auto& [x, y] : parts) {
    const AVRegionOfInterest region{sizeof region, y.begin, y.end, x.begin, x.end, {-steps, kAllSteps}};
    std::memcpy(next, &region, sizeof region);
    next += sizeof region;
  }
}

class H264Planner {
 public:
  H264Planner(const FrameConverter& converter, const Output& output)
      : source_(converter.source()),
        converter_(converter),
        quality_(output.quality),
        most_b_frames_(output.platform && output.platform->short_gops ? 2 : kMostBFrames),
        // Layers move steadily, so a B-frame's motion is a share of its reference's: temporal direct mode.
        shared_(
            fmt::format("cpu-independent=1:stitchable=1:keyint=infinite:scenecut=0:b-adapt=0:b-pyramid=none:"
                        "direct=temporal:bframes={}:weightp={:d}:",
                        most_b_frames_, fades_often(source_))) {}

  PiecePlan operator()(FrameRange piece) const {
    if (quality_ == Quality::kLossless) return {options_with(kLosslessSettings)};
    std::vector<Motion> motions;
    for (int64_t index = piece.first; index < piece.end(); ++index) motions.push_back(source_.motion(index));
    const auto instruct = [this, piece, types = frame_types(motions, most_b_frames_)](AVFrame& frame) {
      const auto type = types.begin() + (frame.pts - piece.first);
      frame.pict_type = *type;
      if (*type != AV_PICTURE_TYPE_I || quality_ == Quality::kDraft) return;
      favour_what_stays(frame, std::find(type + 1, types.end(), AV_PICTURE_TYPE_I) - type);
    };
    if (quality_ == Quality::kDraft) return {options_with(kDraftSettings), instruct};
    const bool fast = is_common(motions, [](const Motion& motion) { return length(motion.speed) > kFast; });
    if (quality_ == Quality::kHigh) return {options_with(settings_for(kHighQuality, fast)), instruct};
    if (std::ranges::any_of(motions, &Motion::footage)) {
      const Recipe recipe = footage_recipe(source_.rate().per_second() > 40);
      return {options_with(settings_for(recipe, fast) + kFootageSettings), instruct};
    }
    // The middle, since a piece may fade in from black.
    const Roughness picture = roughness_of(*draw(piece.first + piece.count / 2));
    return {options_with(settings_for(recipe_for(motions, picture), fast)), instruct};
  }

 private:
  av::Options options_with(const std::string& settings) const {
    return {{"preset", "superfast"}, {"forced-idr", "1"}, {"x264-params", shared_ + settings}};
  }

  // What stands still is copied from the keyframe for nothing, so the more frames copy it, the finer it is
  // worth coding. That also keeps the dither of a sky, which would otherwise become bands.
  void favour_what_stays(AVFrame& keyframe, int64_t frames_served) const {
    constexpr int64_t kLookAhead = 8;
    // 10 steps for 64 frames or more, and 2 fewer for each halving.
    const int steps =
        std::min(2 * (static_cast<int>(std::bit_width(static_cast<uint64_t>(frames_served))) - 2), 10);
    const int64_t later = keyframe.pts + std::min(kLookAhead, frames_served - 1);
    if (steps <= 0 || source_.motion(later).footage) return;
    refine(keyframe, still_blocks(keyframe, *draw(later)), steps);
  }

  av::Frame draw(int64_t index) const { return std::move(converter_.draw({index, 1}).front()); }

  const FrameSource& source_;
  const FrameConverter& converter_;
  Quality quality_;
  int most_b_frames_;
  std::string shared_;
};

}  // namespace

Planner plan_h264(const FrameConverter& converter, const Output& output) {
  return H264Planner(converter, output);
}

}  // namespace parallax
