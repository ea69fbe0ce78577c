#include "media/image/png_stream.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <stdexcept>

#include "base/os/cpu.h"
#include "pixel/convert.h"

namespace parallax {
namespace {

// Gives the place at which the chunk's data starts.
size_t open_chunk(std::string& file, std::string_view type) {
  return file.append(4, '\0').append(type).size();
}

void close_chunk(std::string& file, size_t data_start) {
  const size_t length = file.size() - data_start;
  file.replace(data_start - 8, 4, big_endian(length));
  file += big_endian(crc32_gzip_refl(0, reinterpret_cast<const uint8_t*>(&file[data_start - 4]), length + 4));
  release_wide_registers();
}

}  // namespace

std::string big_endian(size_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
          static_cast<char>(number)};
}

std::string png_chunk(std::string_view type, std::string_view data) {
  std::string chunk;
  const size_t start = open_chunk(chunk, type);
  close_chunk(chunk.append(data), start);
  return chunk;
}

struct PngStream::Deflater {
  Deflater() {
    isal_deflate_init(&stream);
    stream.level = 1;
    stream.level_buf = tables.data();
    stream.level_buf_size = ISAL_DEF_LVL1_MEDIUM;
    stream.gzip_flag = IGZIP_ZLIB;
    // The filter leaves little to find in the rows above, and near matches are cheaper to code.
    stream.hist_bits = 12;
  }

  isal_zstream stream;
  alignas(64) std::array<uint8_t, ISAL_DEF_LVL1_MEDIUM> tables;
};

PngStream::PngStream(Size size, bool opaque, std::string& file)
    : channels_(opaque ? 3 : 4),
      rows_left_(size.height),
      file_(file),
      above_(size.width),
      deflater_(std::make_unique<Deflater>()) {
  constexpr char kBits = 8;
  constexpr char kRgb = 2;
  constexpr char kRgba = 6;
  file_ = kPngSignature;
  file_ += png_chunk("IHDR", big_endian(size.width) + big_endian(size.height) +
                                 std::string{kBits, opaque ? kRgb : kRgba, 0, 0, 0});
  data_start_ = open_chunk(file_, "IDAT");
}

PngStream::~PngStream() = default;

// Only the Up filter: trying all five on each row takes most of the time and saves little on layered art.
void PngStream::add(View<const Rgba> rows) {
  constexpr uint8_t kUp = 2;
  const auto [width, height] = rows.size;
  const size_t line = 1 + static_cast<size_t>(width) * channels_;
  thread_local std::vector<uint8_t> filtered;
  filtered.resize(line * height);
  for (int y = 0; y < height; ++y) {
    filtered[y * line] = kUp;
    subtract_rows(rows.row(y), y == 0 ? above_.data() : rows.row(y - 1), &filtered[y * line + 1], width,
                  channels_);
  }
  std::copy_n(rows.row(height - 1), width, above_.begin());
  rows_left_ -= height;
  compress(filtered);
  if (rows_left_ > 0) return;
  file_.resize(data_start_ + deflater_->stream.total_out);
  close_chunk(file_, data_start_);
  file_ += png_chunk("IEND", "");
}

void PngStream::compress(std::span<uint8_t> bytes) {
  constexpr uint32_t kRoom = 64 << 10;
  isal_zstream& stream = deflater_->stream;
  stream.next_in = bytes.data();
  stream.avail_in = static_cast<uint32_t>(bytes.size());
  stream.end_of_stream = rows_left_ == 0;
  while (rows_left_ == 0 ? stream.internal_state.state != ZSTATE_END : stream.avail_in > 0) {
    file_.resize(data_start_ + stream.total_out + kRoom);
    stream.next_out = reinterpret_cast<uint8_t*>(&file_[data_start_ + stream.total_out]);
    stream.avail_out = kRoom;
    if (isal_deflate(&stream) != COMP_OK) throw std::logic_error("ISA-L refused its settings");
  }
  release_wide_registers();
}

}  // namespace parallax
