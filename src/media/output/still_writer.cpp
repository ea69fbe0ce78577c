#include "media/image/jpeg_writer.h"
#include "media/image/png_writer.h"
#include "media/output/formats.h"

namespace parallax {

void write_png_still(const FrameSource& source, const Output& output) {
  write_file(output.path, encode_png(draw_frame(source, 0), PngEffort::kSmall, output.threads));
}

void write_jpeg_still(const FrameSource& source, const Output& output) {
  write_file(output.path, encode_jpeg(draw_frame(source, 0), JpegQuality::kStill));
}

}  // namespace parallax
