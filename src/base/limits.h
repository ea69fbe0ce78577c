#pragma once

#include <cstddef>
#include <cstdint>

// Every stated limit on input. docs/limits.md lists them for users.
namespace parallax::limits {

constexpr size_t kJsonBytes = size_t{64} << 20;
constexpr int kJsonDepth = 64;
// Values in a scene, counting each use of a variable or of a file. A text is one value for every 16 bytes.
constexpr int64_t kJsonValues = 20'000'000;
constexpr int kFoldersInName = 100;
constexpr size_t kAssetBytes = size_t{512} << 20;

constexpr int kFrameSide = 16384;
constexpr int64_t kFramePixels = int64_t{8192} * 8192;
constexpr int kImageSide = 65535;
constexpr int64_t kImagePixels = int64_t{16384} * 16384;
constexpr size_t kProfileBytes = size_t{16} << 20;
constexpr int kSvgDepth = 256;
// The most of an SVG that is drawn at once.
constexpr double kSvgPixels = 4096.0 * 4096;
constexpr double kMinFps = 0.01;
constexpr double kMaxFps = 1000;
constexpr double kSeconds = 1e7;
constexpr int64_t kFrames = 10'000'000;
constexpr int kThreads = 1024;

constexpr double kCoordinate = 1e12;
constexpr double kContentSide = 1e8;
constexpr double kScale = 1e4;
constexpr double kGain = 64;
// The most times faster, or slower, that a clip plays.
constexpr double kClipSpeed = 100;
constexpr double kBlur = 256;
// In a scene with all its shots. Each kind of item in a scatter counts as a layer.
constexpr int64_t kLayers = 20'000;
constexpr int kGroupDepth = 16;
constexpr size_t kKeys = 100'000;
constexpr size_t kEffects = 16;
constexpr size_t kShapes = 100'000;
constexpr size_t kPoints = 1'000'000;
constexpr size_t kStops = 256;
constexpr size_t kBands = 4096;
constexpr size_t kRidgeHeights = 65'536;
constexpr size_t kSpriteFrames = 100'000;
constexpr size_t kScatterKinds = 256;
constexpr int64_t kScatterItems = 2'000'000;
constexpr int64_t kTiles = 50'000'000;
constexpr size_t kTextBytes = 20'000;
constexpr size_t kSceneTextBytes = 1'000'000;
constexpr size_t kFonts = 32;
constexpr size_t kSubtitleBytes = size_t{16} << 20;
constexpr size_t kCuesAtOnce = 16;
constexpr int64_t kShots = 1000;
constexpr int kShotDepth = 8;
constexpr size_t kSounds = 1000;
constexpr size_t kTrailerSounds = 10'000;
// The length of one sound file.
constexpr double kSoundSeconds = 12 * 3600;

constexpr size_t kRowsBytes = size_t{32} << 20;
constexpr size_t kRows = 100'000;
constexpr size_t kColumns = 1000;
constexpr size_t kJobs = 100'000;
constexpr int kPreviewPictures = 2000;
constexpr size_t kPreviewPageBytes = size_t{256} << 20;
// What `init` takes of a folder of pictures, and of a Tiled map.
constexpr size_t kPackPictures = 64;
constexpr int kPackDepth = 4;
constexpr size_t kMapItems = 1'000'000;
constexpr int64_t kMapCells = 10'000'000;
constexpr int64_t kMapAnimationFrames = 400'000;
constexpr int64_t kMapTextBytes = 500'000;
constexpr int64_t kMapOverhangTests = 500'000'000;

// Totals, since a small file can ask for many things that are each within their own limit.
// In a scene with all its shots:
constexpr int64_t kSceneVariables = 1'000'000;
constexpr int64_t kScenePoints = 20'000'000;
constexpr int64_t kSceneStops = 1'000'000;
constexpr int64_t kSceneSpriteFrames = 4'000'000;
constexpr int64_t kSceneImageBytes = int64_t{16} << 30;
// In one shape, once its curves are cut into lines; and the length of its outline on one page.
constexpr int64_t kFlatPoints = 8'000'000;
constexpr double kOutlineLength = 10'000'000;
// The columns of a picture that may be shrunk onto one page.
constexpr int kShrunkColumns = 4'000'000;
// In one frame:
constexpr size_t kDrawsPerFrame = 200'000;
constexpr int64_t kEffectPixelsPerFrame = 200'000'000;
constexpr size_t kBlurCellsPerFrame = 300'000;
constexpr int64_t kDrawnPixelsPerFrame = 10'000'000'000;
constexpr int64_t kPaintedPixelsPerFrame = 10'000'000'000;
constexpr int64_t kPaintedPointsPerFrame = 200'000'000;
// The pages in view, at their full size and as stored. A large frame may have so much for each pixel instead.
constexpr size_t kPageBytesPerFrame = size_t{6} << 30;
constexpr size_t kStoredBytesPerFrame = size_t{1536} << 20;
constexpr size_t kPageBytesPerPixel = 512;

}  // namespace parallax::limits
