#include "media/image/jpeg_writer.h"

#include "pixel/convert.h"

#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

namespace parallax {

std::string encode_jpeg(const RgbaImage& image, JpegQuality quality) {
  Image over_black(image.size());
  for (int y = 0; y < image.height(); ++y) premultiply(image.row(y), over_black.row(y), image.width());
  const auto append = [](void* file, void* bytes, int size) {
    static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), size);
  };
  std::string file;
  stbi_write_jpg_to_func(append, &file, image.width(), image.height(), 4, over_black.row(0),
                         static_cast<int>(quality));
  return file;
}

}  // namespace parallax
