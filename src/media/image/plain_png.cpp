#include "media/image/plain_png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <cstring>
#include <vector>

#include "base/os/cpu.h"

namespace parallax {
namespace {

enum Filter : uint8_t { kNone, kSub, kUp, kAverage, kPaeth };

// One pixel's channels. With RGB the fourth lane is the next pixel's red, and is thrown away.
using Bytes = uint8_t __attribute__((vector_size(4)));
using Lanes = int16_t __attribute__((vector_size(8)));

const uint8_t* data_of(std::string_view bytes) { return reinterpret_cast<const uint8_t*>(bytes.data()); }

uint32_t read_big_endian(std::string_view bytes) {
  const uint8_t* b = data_of(bytes);
  return uint32_t{b[0]} << 24 | b[1] << 16 | b[2] << 8 | b[3];
}

// The image's zlib stream, or nothing if a chunk is damaged, out of place or would change the pixels.
std::string deflated_rows(std::string_view chunks) {
  constexpr size_t kFraming = 12;
  std::string rows;
  rows.reserve(chunks.size());
  std::string_view previous;
  while (chunks.size() >= kFraming && read_big_endian(chunks) <= chunks.size() - kFraming) {
    const size_t length = read_big_endian(chunks);
    const std::string_view type = chunks.substr(4, 4);
    if (crc32_gzip_refl(0, data_of(type), 4 + length) != read_big_endian(chunks.substr(8 + length))) break;
    if (type == "IEND") return rows;
    if (type == "IDAT" && (rows.empty() || previous == type)) {
      rows += chunks.substr(8, length);
    } else if (type[0] < 'a' || type == "tRNS") {
      break;
    }
    previous = type;
    chunks.remove_prefix(kFraming + length);
  }
  return {};
}

Lanes load(const uint8_t* from) {
  Bytes bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return __builtin_convertvector(bytes, Lanes);
}

// Adds predict(left, above, above left) to each pixel.
template <typename Predict>
void add_prediction(const uint8_t* from, const uint8_t* above, uint8_t* to, size_t count, int step,
                    Predict predict) {
  Lanes left{};
  Lanes corner{};
  for (size_t i = 0; i < count; i += step) {
    const Lanes up = load(above + i);
    left = (load(from + i) + predict(left, up, corner)) & 255;
    corner = up;
    const Bytes bytes = __builtin_convertvector(left, Bytes);
    std::memcpy(to + i, &bytes, sizeof bytes);
  }
}

Lanes paeth(Lanes left, Lanes up, Lanes corner) {
  const auto magnitude = [](Lanes x) { return x > -x ? x : -x; };
  const Lanes from_left = magnitude(up - corner);
  const Lanes from_up = magnitude(left - corner);
  const Lanes from_corner = magnitude(up - corner + left - corner);
  const Lanes least = from_up < from_corner ? from_up : from_corner;
  return from_left > least ? (from_up > from_corner ? corner : up) : left;
}

// `line` is a filter's number and then `count` bytes. All three rows have a byte to spare.
bool unfilter(const uint8_t* line, const uint8_t* above, uint8_t* to, size_t count, int step) {
  const uint8_t* from = line + 1;
  const bool all_zero = from[0] == 0 && std::memcmp(from, from + 1, count - 1) == 0;
  if (line[0] == kNone || (line[0] == kSub && all_zero)) {
    std::memcpy(to, from, count);
  } else if (line[0] == kUp || (line[0] == kPaeth && all_zero)) {
    for (size_t i = 0; i < count; ++i) to[i] = static_cast<uint8_t>(from[i] + above[i]);
  } else if (line[0] == kSub) {
    add_prediction(from, above, to, count, step, [](Lanes left, Lanes, Lanes) { return left; });
  } else if (line[0] == kAverage) {
    add_prediction(from, above, to, count, step,
                   [](Lanes left, Lanes up, Lanes) { return (left + up) >> 1; });
  } else if (line[0] == kPaeth) {
    add_prediction(from, above, to, count, step, [](Lanes a, Lanes b, Lanes c) { return paeth(a, b, c); });
  }
  return line[0] <= kPaeth;
}

void add_alpha(const uint8_t* rgb, Rgba* to, int count) {
  for (int x = 0; x < count; ++x) {
    Bytes pixel;
    std::memcpy(&pixel, rgb + 3 * x, sizeof pixel);
    pixel |= Bytes{0, 0, 0, 255};
    std::memcpy(to + x, &pixel, sizeof pixel);
  }
}

}  // namespace

void keep_unless_clear(const Rgba* row, int y, RgbaImage& image) {
  constexpr int kStride = 64;
  for (int first = 0; first < image.width(); first += kStride) {
    uint8_t alpha = 0;
    for (int x = first; x < std::min(first + kStride, image.width()); ++x) alpha |= row[x].a;
    if (alpha == 0) continue;
    std::copy_n(row, image.width(), image.row(y));
    return;
  }
}

PlainPng::PlainPng(std::string_view file, Size size)
    : rows_left_(size.height), stream_(std::make_unique<inflate_state>()), rows_({size.width + 1, 3}) {
  // Bit depth, colour type, and the methods of compression, filtering and interlacing.
  const std::string_view layout = file.substr(24, 5);
  if (layout == std::string_view("\x08\6\0\0\0", 5)) step_ = 4;
  if (layout == std::string_view("\x08\2\0\0\0", 5)) step_ = 3;
  if (step_ == 0) return;
  constexpr size_t kSignatureAndHeader = 33;
  deflated_ = deflated_rows(file.substr(std::min(kSignatureAndHeader, file.size())));
  isal_inflate_init(stream_.get());
  stream_->crc_flag = ISAL_ZLIB;
  stream_->next_in = reinterpret_cast<uint8_t*>(deflated_.data());
  stream_->avail_in = static_cast<uint32_t>(deflated_.size());
  line_.resize(static_cast<size_t>(size.width) * step_ + 2);
}

PlainPng::~PlainPng() = default;

// How many bytes came into the line, or -1.
int64_t PlainPng::inflate(size_t count) {
  stream_->next_out = line_.data();
  stream_->avail_out = static_cast<uint32_t>(count);
  const int result = isal_inflate(stream_.get());
  release_wide_registers();
  return result == ISAL_DECOMP_OK ? stream_->next_out - line_.data() : -1;
}

const Rgba* PlainPng::next_row() {
  if (deflated_.empty()) return nullptr;
  const size_t count = line_.size() - 2;
  const Rgba* above = rows_.row(rows_left_ % 2);
  Rgba* row = rows_.row(--rows_left_ % 2);
  if (inflate(count + 1) != static_cast<int64_t>(count + 1)) return nullptr;
  if (!unfilter(line_.data(), reinterpret_cast<const uint8_t*>(above), reinterpret_cast<uint8_t*>(row), count,
                step_)) {
    return nullptr;
  }
  // Reaching the stream's end verifies its checksum.
  if (rows_left_ == 0 && (inflate(1) != 0 || stream_->block_state != ISAL_BLOCK_FINISH)) return nullptr;
  if (step_ == 4) return row;
  add_alpha(reinterpret_cast<const uint8_t*>(row), rows_.row(2), rows_.width() - 1);
  return rows_.row(2);
}

std::optional<RgbaImage> decode_plain_png(std::string_view file, Size size) {
  PlainPng png(file, size);
  RgbaImage image(size);
  for (int y = 0; y < size.height; ++y) {
    const Rgba* row = png.next_row();
    if (row == nullptr) return {};
    keep_unless_clear(row, y, image);
  }
  return image;
}

}  // namespace parallax
