// libdeflate compresses a whole buffer on one thread. To use more, the buffer is cut into parts whose streams
// are put end to end, which is valid once every part but the last has been made to say that more follows.
#include "media/image/deflate.h"

#include <libdeflate.h>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <vector>

#include "base/parallel.h"
#include "media/image/png_stream.h"

namespace parallax {
namespace {

std::string compress_part(std::string_view bytes, int level) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string stream(libdeflate_deflate_compress_bound(compressor.get(), bytes.size()), '\0');
  stream.resize(libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(), stream.data(),
                                            stream.size()));
  return stream;
}

// In bits from the start of the stream.
struct Block {
  size_t begin = 0;
  size_t end = 0;
};

// Only decoding finds it, and zlib can stop after each block.
Block last_block_of(const std::string& stream) {
  // The fields of `data_type`.
  constexpr int kUnusedBits = 7;
  constexpr int kInLastBlock = 64;
  constexpr int kAtEndOfBlock = 128;
  std::vector<Bytef> discarded(size_t{64} << 10);
  z_stream reader{.next_in = reinterpret_cast<const Bytef*>(stream.data()),
                  .avail_in = static_cast<uInt>(stream.size())};
  if (inflateInit2(&reader, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&reader, inflateEnd);
  for (Block block;;) {
    reader.next_out = discarded.data();
    reader.avail_out = static_cast<uInt>(discarded.size());
    // The stream is valid, so only memory can fail.
    if (inflate(&reader, Z_BLOCK) != Z_OK) throw std::bad_alloc();
    if ((reader.data_type & kAtEndOfBlock) == 0) continue;
    block = {block.end, 8 * reader.total_in - (reader.data_type & kUnusedBits)};
    if ((reader.data_type & kInLastBlock) != 0) return block;
  }
}

// Clears the bit that marks the last block, and adds an empty stored block, which ends on a whole byte.
void leave_open(std::string& stream) {
  constexpr size_t kHeaderBits = 3;
  const Block last = last_block_of(stream);
  char& header = stream[last.begin / 8];
  header = static_cast<char>(header & ~(1 << last.begin % 8));
  stream.resize((last.end + kHeaderBits + 7) / 8);
  stream.append("\0\0\xff\xff", 4);
}

}  // namespace

std::string zlib_compress(std::string_view bytes, int level, int threads) {
  // Four for a 1080p picture. Each part starts without a history, so smaller ones would compress worse.
  constexpr size_t kPartBytes = 1'500'000;
  std::vector<std::string> parts(std::max<size_t>(bytes.size() / kPartBytes, 1));
  const auto start_of = [&](size_t part) { return bytes.size() * part / parts.size(); };
  parallel_for(threads, std::ssize(parts), [&](int64_t i) {
    parts[i] = compress_part(bytes.substr(start_of(i), start_of(i + 1) - start_of(i)), level);
    if (i + 1 < std::ssize(parts)) leave_open(parts[i]);
  });
  std::string stream = "\x78\x9c";
  for (const std::string& part : parts) stream += part;
  return stream + big_endian(libdeflate_adler32(1, bytes.data(), bytes.size()));
}

}  // namespace parallax
