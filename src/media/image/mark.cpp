#include "media/image/mark.h"

#include "base/error.h"
#include "base/hash.h"
#include "media/image/png_stream.h"

namespace parallax {
namespace {

bool is_png(std::string_view file) { return file.starts_with(kPngSignature); }

// After PNG's IHDR chunk, or JPEG's JFIF segment.
size_t mark_offset(std::string_view file) { return is_png(file) ? 33 : 20; }

// Its length does not depend on the hash.
std::string mark_of(bool png, std::string_view purpose, const Digest& hash) {
  const std::string text = fmt::format("parallax {} {}", purpose, hash.hex());
  if (png) return png_chunk("tEXt", std::string("Software") + '\0' + text);
  return "\xff\xfe" + big_endian(text.size() + 2).substr(2) + text;
}

}  // namespace

void add_mark(std::string& file, std::string_view purpose) {
  file.insert(mark_offset(file), mark_of(is_png(file), purpose, digest_of(file)));
}

bool has_mark(const fs::path& path, std::string_view purpose) {
  constexpr size_t kLargestPicture = size_t{1} << 30;
  std::error_code ignored;
  if (fs::is_symlink(path, ignored)) return false;
  std::string file;
  try {
    file = read_file(path, kLargestPicture);
  } catch (const Error&) {
    return false;
  }
  const size_t offset = mark_offset(file);
  if (file.size() < offset) return false;
  const std::string found = file.substr(offset, mark_of(is_png(file), purpose, {}).size());
  file.erase(offset, found.size());
  return found == mark_of(is_png(file), purpose, digest_of(file));
}

void check_marked_or_absent(const fs::path& path, std::string_view purpose) {
  std::error_code ignored;
  if (!fs::exists(fs::symlink_status(path, ignored)) || has_mark(path, purpose)) return;
  fail("{0}: the {1} would replace this file, which is not a {1} as parallax wrote it; move it away",
       path.string(), purpose);
}

void write_marked(const fs::path& path, std::string file, std::string_view purpose) {
  check_marked_or_absent(path, purpose);
  add_mark(file, purpose);
  write_file(path, file);
}

}  // namespace parallax
