#include "media/clip/clip_frames.h"

extern "C" {
#include <libavutil/pixdesc.h>
}

#include <cstring>
#include <future>

#include "base/error.h"
#include "base/limits.h"
#include "media/image/decoded_picture.h"
#include "media/image/image_reader.h"
#include "media/image/metadata.h"
#include "pixel/yuv.h"

namespace parallax {
namespace {

// The image is made by the first thread that reads it, if any does.
class ImageFrame final : public ClipFrame {
 public:
  template <typename Make>
  explicit ImageFrame(Make make) : image_(std::async(std::launch::deferred, std::move(make))) {}

  void read_row(int y, Span x, Rgba* to) const override {
    std::copy_n(image_.get().row(y) + x.begin, x.size(), to);
  }

 private:
  std::shared_future<RgbaImage> image_;
};

class YuvFrame final : public ClipFrame {
 public:
  // `memory` keeps the planes alive, if the caller does not.
  explicit YuvFrame(const YuvPicture& picture, av::Frame memory = nullptr)
      : picture_(picture), memory_(std::move(memory)) {}

  void read_row(int y, Span x, Rgba* to) const override { convert_from_yuv(picture_, y, x, to); }

 private:
  YuvPicture picture_;
  av::Frame memory_;
};

const AVPixFmtDescriptor& format_of(const AVFrame& frame) {
  return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
}

// The shares of red and blue in Y.
std::optional<Vec2> shares_of(AVColorSpace matrix) {
  if (matrix == AVCOL_SPC_BT709) return Vec2{0.2126, 0.0722};
  if (matrix == AVCOL_SPC_BT470BG || matrix == AVCOL_SPC_SMPTE170M) return Vec2{0.299, 0.114};
  if (matrix == AVCOL_SPC_BT2020_NCL) return Vec2{0.2627, 0.0593};
  if (matrix == AVCOL_SPC_SMPTE240M) return Vec2{0.212, 0.087};
  if (matrix == AVCOL_SPC_FCC) return Vec2{0.30, 0.11};
  return std::nullopt;
}

// Nothing for RGB and for rare layouts, which are left to swscale.
std::optional<YuvPicture> as_yuv_picture(const AVFrame& frame) {
  const AVPixFmtDescriptor& format = format_of(frame);
  if ((format.flags & ~uint64_t{AV_PIX_FMT_FLAG_ALPHA}) != AV_PIX_FMT_FLAG_PLANAR ||
      format.comp[2].plane != 2 || format.comp[0].depth > YuvPicture::kMostBits ||
      std::max(format.log2_chroma_w, format.log2_chroma_h) > 1) {
    return std::nullopt;
  }
  using Chroma = YuvPicture::Chroma;
  const auto chroma = [](int halvings, bool on_pixels) {
    return halvings == 0 ? Chroma::kFull : on_pixels ? Chroma::kOnPixels : Chroma::kBetweenPixels;
  };
  const AVChromaLocation site = frame.chroma_location;
  const bool left =
      site == AVCHROMA_LOC_LEFT || site == AVCHROMA_LOC_TOPLEFT || site == AVCHROMA_LOC_BOTTOMLEFT;
  const bool top = site == AVCHROMA_LOC_TOPLEFT || site == AVCHROMA_LOC_TOP;
  const Vec2 shares = *shares_of(frame.colorspace);
  return YuvPicture{
      {frame.width, frame.height},
      {frame.data[0], frame.data[1], frame.data[2], format.nb_components == 4 ? frame.data[3] : nullptr},
      {frame.linesize[0], frame.linesize[1], frame.linesize[2], frame.linesize[3]},
      format.comp[0].depth,
      chroma(format.log2_chroma_w, left),
      chroma(format.log2_chroma_h, top),
      frame.color_range == AVCOL_RANGE_JPEG,
      shares.x,
      shares.y};
}

std::optional<std::array<int32_t, 9>> display_matrix_of(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 30, 100)
  const AVPacketSideData* side = av_packet_side_data_get(
      stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  const uint8_t* bytes = side ? side->data : nullptr;
#else
  const uint8_t* bytes = av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr);
#endif
  if (!bytes) return std::nullopt;
  std::array<int32_t, 9> matrix{};
  std::memcpy(matrix.data(), bytes, sizeof matrix);
  return matrix[0] > 0 && matrix[1] == 0 && matrix[4] > 0 ? std::nullopt : std::optional(matrix);
}

}  // namespace

std::shared_ptr<const ClipFrame> frame_of(RgbaImage image) {
  return std::make_shared<ImageFrame>([kept = std::move(image)]() mutable { return std::move(kept); });
}

RgbaImage image_of(const ClipFrame& frame, Size size) {
  RgbaImage image(size);
  for (int y = 0; y < size.height; ++y) frame.read_row(y, {0, size.width}, image.row(y));
  return image;
}

Presentation::Presentation(const Demuxer& file, const AVFrame& first)
    : name_(file.path().string()),
      is_y4m_(file.is("yuv4mpegpipe")),
      chroma_location_(file.stream().codecpar->chroma_location),
      display_matrix_(display_matrix_of(file.stream())),
      opaque_((format_of(first).flags & (AV_PIX_FMT_FLAG_ALPHA | AV_PIX_FMT_FLAG_PAL)) == 0) {
  if (file.is("apng"))
    profile_ = profile_in(metadata_of(read_file(file.path(), limits::kAssetBytes), name_), name_);
  // The container's word counts for more than the codec's. Browsers ignore that of an animated image.
  const AVRational stated = file.stream().sample_aspect_ratio;
  const AVRational aspect = stated.num > 0 ? stated : first.sample_aspect_ratio;
  const bool square = aspect.num <= 0 || aspect.den <= 0 || file.is("gif") || file.is("apng");
  const int64_t width = square ? first.width : av_rescale(first.width, aspect.num, aspect.den);
  size_ = unturned_size_ = checked_image_size(std::max<int64_t>(width, 1), first.height, name_);
  if (display_matrix_ &&
      std::abs(int64_t{(*display_matrix_)[1]}) > std::abs(int64_t{(*display_matrix_)[0]})) {
    std::swap(size_.width, size_.height);
  }
}

std::shared_ptr<const ClipFrame> Presentation::present(av::Frame frame) const {
  settle_tags(*frame);
  const std::optional<YuvPicture> picture = as_yuv_picture(*frame);
  if (picture && picture->size == size_ && !display_matrix_) {
    return std::make_shared<YuvFrame>(*picture, std::move(frame));
  }
  return std::make_shared<ImageFrame>([*this, kept = std::move(frame)] { return convert(*kept); });
}

void Presentation::settle_tags(AVFrame& frame) const {
  if (frame.color_trc == AVCOL_TRC_SMPTE2084 || frame.color_trc == AVCOL_TRC_ARIB_STD_B67) {
    fail("{}: the video is HDR ({}), which would look washed out; export it as SDR (BT.709)", name_,
         frame.color_trc == AVCOL_TRC_SMPTE2084 ? "PQ" : "HLG");
  }
  if (!av::is_yuv(frame.format) || format_of(frame).nb_components < 3) return;
  if (std::string_view(format_of(frame).name).starts_with("yuvj")) frame.color_range = AVCOL_RANGE_JPEG;
  if (frame.colorspace == AVCOL_SPC_UNSPECIFIED || frame.colorspace == AVCOL_SPC_RESERVED ||
      frame.colorspace == AVCOL_SPC_RGB) {
    // As players guess. y4m has no tag for the matrix, and ours is BT.709 at any size.
    const bool high_definition = frame.width >= 1280 || frame.height > 576;
    frame.colorspace = high_definition || is_y4m_ ? AVCOL_SPC_BT709 : AVCOL_SPC_SMPTE170M;
  }
  if (!shares_of(frame.colorspace)) {
    const char* matrix = av_color_space_name(frame.colorspace);
    fail("{}: the video's colour matrix, {}, is not supported; export it as BT.709", name_,
         matrix ? matrix : "an unknown one");
  }
  if (frame.chroma_location == AVCHROMA_LOC_UNSPECIFIED) frame.chroma_location = chroma_location_;
  if (frame.chroma_location == AVCHROMA_LOC_UNSPECIFIED) frame.chroma_location = AVCHROMA_LOC_LEFT;
}

RgbaImage Presentation::convert(const AVFrame& frame) const {
  const std::optional<YuvPicture> picture = as_yuv_picture(frame);
  RgbaImage image = picture ? image_of(YuvFrame(*picture), picture->size) : to_rgba(frame);
  if (profile_) profile_->convert(image);
  // Its pixels are not square, or the stream has changed its size on the way, as a browser's recording may.
  if (image.size() != unturned_size_) {
    RgbaImage scaled(unturned_size_);
    av::convert(*av::frame_over(image), *av::frame_over(scaled));
    image = std::move(scaled);
  }
  return turned_upright(std::move(image), display_matrix_
                                              ? reinterpret_cast<const uint8_t*>(display_matrix_->data())
                                              : nullptr);
}

}  // namespace parallax
