#include "media/image/png_writer.h"

#include <libdeflate.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <memory>
#include <mutex>
#include <new>

#include "base/error.h"
#include "media/image/deflate.h"

namespace parallax {
namespace {

// What compress_rows needs, and what it threw. stb can pass on neither.
struct Compression {
  PngEffort effort = PngEffort::kQuick;
  int threads = 1;
  std::exception_ptr failure;
};
thread_local Compression compression;

// Takes the place of stb's deflate, which is slow and compresses poorly. stb frees the result.
unsigned char* compress_rows(const unsigned char* rows, int size, int* compressed_size, int /*level*/) {
  try {
    const std::string stream = zlib_compress({reinterpret_cast<const char*>(rows), static_cast<size_t>(size)},
                                             static_cast<int>(compression.effort), compression.threads);
    *compressed_size = static_cast<int>(stream.size());
    auto* copy = static_cast<unsigned char*>(std::malloc(stream.size()));
    if (copy != nullptr) std::ranges::copy(stream, reinterpret_cast<char*>(copy));
    return copy;
  } catch (...) {
    compression.failure = std::current_exception();
    return nullptr;
  }
}

}  // namespace
}  // namespace parallax

#define STBIW_ZLIB_COMPRESS parallax::compress_rows
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

namespace parallax {

bool is_opaque(const RgbaImage& image) {
  return std::all_of(image.row(0), image.row(0) + image.area(), [](Rgba pixel) { return pixel.a == 255; });
}

std::string encode_png(const RgbaImage& image, PngEffort effort, int threads) {
  // stb counts bytes in an int.
  if (image.area() > INT_MAX / 6) fail("{}x{} is too large for a PNG", image.width(), image.height());
  // On layered art, Paeth's filter alone comes within half a percent of trying all five on each row.
  constexpr int kPaeth = 4;
  static std::once_flag once;
  std::call_once(once, [] { stbi_write_force_png_filter = kPaeth; });
  compression = {effort, threads};

  const Rgba* const pixels = image.row(0);
  std::string rgb(is_opaque(image) ? 3 * image.area() : 0, '\0');
  char* const packed = rgb.data();
  for (size_t i = 0, count = rgb.size() / 3; i < count; ++i) std::memcpy(packed + 3 * i, pixels + i, 3);

  int size = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> file(
      stbi_write_png_to_mem(rgb.empty() ? &pixels->r : reinterpret_cast<const unsigned char*>(packed), 0,
                            image.width(), image.height(), rgb.empty() ? 4 : 3, &size),
      std::free);
  if (compression.failure) std::rethrow_exception(compression.failure);
  if (!file) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(file.get()), static_cast<size_t>(size)};
}

void write_png(const fs::path& path, const RgbaImage& image) { write_file(path, encode_png(image)); }

}  // namespace parallax
