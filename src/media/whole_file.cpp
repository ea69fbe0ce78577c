#include "media/whole_file.h"

#include <algorithm>
#include <cstdint>

namespace parallax {
namespace {

// Zero past the end.
size_t byte(std::string_view file, size_t at) {
  return at < file.size() ? static_cast<uint8_t>(file[at]) : 0;
}

}  // namespace

JpegHeader jpeg_header(std::string_view file) {
  constexpr size_t kScan = 0xda;
  JpegHeader header;
  size_t at = 2;
  while (at + 4 <= file.size() && byte(file, at) == 0xff && byte(file, at + 1) != kScan) {
    const bool is_padding = byte(file, at + 1) == 0xff;
    const size_t length = 256 * byte(file, at + 2) + byte(file, at + 3);
    if (!is_padding && length >= 2) header.segments.push_back(file.substr(at + 4, length - 2));
    at += is_padding ? 1 : 2 + length;
  }
  header.end = at;
  return header;
}

// A thumbnail in the header has an end marker of its own.
bool is_whole_jpeg(std::string_view file) {
  return file.find("\xff\xd9", jpeg_header(file).end) != file.npos;
}

bool is_whole_tga(std::string_view file) {
  const auto word = [&](size_t at) { return byte(file, at) + 256 * byte(file, at + 1); };
  const auto bytes_for_bits_at = [&](size_t at) { return (byte(file, at) + 7) / 8; };
  const size_t palette = byte(file, 1) * word(5) * bytes_for_bits_at(7);
  const size_t pixel = bytes_for_bits_at(16);
  const bool has_runs = (byte(file, 2) & 8) != 0;
  size_t pixels = word(12) * word(14);
  size_t at = 18 + byte(file, 0) + palette;
  while (has_runs && pixels > 0 && at < file.size()) {
    const size_t run = byte(file, at);
    const size_t count = std::min(run % 128 + 1, pixels);
    at += 1 + (run >= 128 ? 1 : count) * pixel;
    pixels -= count;
  }
  return at + pixels * pixel <= file.size();
}

bool is_whole_gif(std::string_view file) {
  const auto palette_for_flags_at = [&](size_t at) {
    const size_t flags = byte(file, at);
    return flags >= 128 ? 6 << (flags & 7) : 0;
  };
  for (size_t at = 13 + palette_for_flags_at(10); at < file.size(); ++at) {
    if (file[at] == ';') return true;
    if (file[at] != ',' && file[at] != '!') continue;
    // An image or an extension: a header, then blocks that each start with their length, up to an empty one.
    at += file[at] == ',' ? 11 + palette_for_flags_at(at + 9) : 2;
    while (const size_t length = byte(file, at)) at += 1 + length;
  }
  return false;
}

bool is_whole_ogg(std::string_view tail) {
  constexpr size_t kHeader = 27;
  constexpr size_t kEndsStream = 4;
  // With the version, which is 0.
  const size_t start = tail.rfind({"OggS\0", 5});
  if (start == tail.npos) return false;
  const std::string_view page = tail.substr(start);
  const size_t segments = byte(page, kHeader - 1);
  size_t length = kHeader + segments;
  for (size_t i = 0; i < segments; ++i) length += byte(page, kHeader + i);
  return (byte(page, 5) & kEndsStream) != 0 && length <= page.size();
}

}  // namespace parallax
