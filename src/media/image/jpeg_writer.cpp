#include "media/image/jpeg_writer.h"

#include "media/libav.h"

namespace parallax {

std::string encode_jpeg(const RgbaImage& image) {
  constexpr int kQuantiser = 3;
  const av::Frame yuv = av::new_frame(image.size(), AV_PIX_FMT_YUVJ420P);
  yuv->color_range = AVCOL_RANGE_JPEG;
  yuv->colorspace = AVCOL_SPC_BT470BG;
  yuv->quality = kQuantiser * FF_QP2LAMBDA;
  av::check(av_frame_get_buffer(yuv.get(), 0), "cannot convert a picture");
  av::convert(*av::frame_over(image), *yuv);

  const av::Codec encoder = av::new_encoder("mjpeg");
  encoder->width = image.width();
  encoder->height = image.height();
  encoder->pix_fmt = AV_PIX_FMT_YUVJ420P;
  encoder->color_range = AVCOL_RANGE_JPEG;
  encoder->time_base = {1, 1};
  encoder->flags |= AV_CODEC_FLAG_QSCALE;
  av::open_encoder(*encoder, {});
  std::string jpeg;
  const auto keep = [&](av::Packet packet) { jpeg.append(packet->data, packet->data + packet->size); };
  av::encode(*encoder, yuv.get(), keep);
  av::encode(*encoder, nullptr, keep);
  return jpeg;
}

}  // namespace parallax
