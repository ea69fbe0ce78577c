#include <webp/demux.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/error.h"
#include "base/limits.h"
#include "base/os/interrupt.h"
#include "media/clip/clip_frames.h"
#include "media/clip/clip_kinds.h"
#include "media/image/image_reader.h"
#include "media/image/metadata.h"

namespace parallax {
namespace {

[[noreturn]] void fail_damaged_webp(const fs::path& path) {
  fail("{}: the image is damaged or cut off; export it again", path.string());
}

WebPData webp_data(const std::string& bytes) {
  return {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
}

class WebpReader final : public ClipReader {
 public:
  WebpReader(const fs::path& path, const ClipFacts& facts)
      : path_(path),
        facts_(facts),
        bytes_(read_file(path, limits::kAssetBytes)),
        profile_(profile_in(metadata_of(bytes_, path), path)) {
    const WebPData data = webp_data(bytes_);
    decoder_.reset(WebPAnimDecoderNew(&data, nullptr));
    WebPAnimInfo info{};
    if (!decoder_ || WebPAnimDecoderGetInfo(decoder_.get(), &info) == 0 ||
        Size{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)} != facts.size) {
      fail_damaged_webp(path);
    }
  }

  TimedFrame next(double time) override {
    const std::vector<double>& starts = facts_.frame_starts;
    while (true) {
      stop_if_interrupted();
      uint8_t* canvas = nullptr;
      int ignored = 0;
      if (WebPAnimDecoderGetNext(decoder_.get(), &canvas, &ignored) == 0) fail_damaged_webp(path_);
      const double from = starts[decoded_++];
      const double until = decoded_ < starts.size() ? starts[decoded_] : INFINITY;
      if (until <= time) continue;
      RgbaImage image(facts_.size);
      std::memcpy(image.row(0), canvas, image.area() * sizeof(Rgba));
      if (profile_) profile_->convert(image);
      return {frame_of(std::move(image)), from, until};
    }
  }

 private:
  const fs::path& path_;
  const ClipFacts& facts_;
  std::string bytes_;
  std::optional<ColorProfile> profile_;
  av::Owned<WebPAnimDecoder, WebPAnimDecoderDelete> decoder_;
  size_t decoded_ = 0;
};

class WebpClip final : public ClipFile {
 public:
  WebpClip(const fs::path& path, const Digest& key) : path_(path) {
    const std::string bytes = read_file(path, limits::kAssetBytes);
    const WebPData data = webp_data(bytes);
    const av::Owned<WebPDemuxer, WebPDemuxDelete> file(WebPDemux(&data));
    WebPIterator frame{};
    if (!file || WebPDemuxGetFrame(file.get(), 1, &frame) == 0) fail_damaged_webp(path);
    int64_t milliseconds = 0;
    do {
      facts_.frame_starts.push_back(static_cast<double>(milliseconds) / 1000);
      // Browsers take a delay this short to mean that none was chosen.
      milliseconds += frame.duration <= 10 ? 100 : frame.duration;
    } while (WebPDemuxNextFrame(&frame) != 0);
    WebPDemuxReleaseIterator(&frame);
    facts_.key = key;
    facts_.size = checked_image_size(WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_WIDTH),
                                     WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_HEIGHT), path.string());
    facts_.duration = static_cast<double>(milliseconds) / 1000;
    facts_.frame_seconds = facts_.duration / static_cast<double>(facts_.frame_starts.size());
    facts_.last_frame_start = facts_.frame_starts.back();
  }

  double keyframe_before(double) const override { return 0; }
  std::unique_ptr<ClipReader> open(int) const override { return std::make_unique<WebpReader>(path_, facts_); }

 private:
  fs::path path_;
};

}  // namespace

std::shared_ptr<const ClipFile> open_webp(const fs::path& path, const Digest& key) {
  return std::make_shared<WebpClip>(path, key);
}

}  // namespace parallax
