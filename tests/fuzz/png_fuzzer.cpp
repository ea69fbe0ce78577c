#include <zlib.h>

#include "fuzz/fuzz.h"
#include "media/image/image_reader.h"

// Mends each chunk's checksum first, or hardly any change would get past it.
void parallax::fuzz(const std::string& bytes) {
  if (!bytes.starts_with("\x89PNG")) return;
  std::string png = bytes;
  auto* data = reinterpret_cast<Bytef*>(png.data());
  for (size_t at = 8; at + 12 <= png.size();) {
    size_t length = 0;
    for (size_t i = 0; i < 4; ++i) length = length << 8 | data[at + i];
    if (at + 12 + length > png.size()) break;
    const uLong sum = crc32_z(0, data + at + 4, length + 4);
    for (size_t i = 0; i < 4; ++i) data[at + 8 + length + i] = static_cast<Bytef>(sum >> (24 - 8 * i));
    at += 12 + length;
  }
  decode_image(png, "fuzz.png");
}
