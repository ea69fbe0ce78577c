// FFmpeg reads some of this too, but which parts depends on its release, and a picture must not.
#include "media/image/metadata.h"

#include <libexif/exif-data.h>
#include <libexif/exif-utils.h>

extern "C" {
#include <libavutil/intreadwrite.h>
}

#include <algorithm>
#include <map>
#include <memory>
#include <optional>

#include "base/limits.h"
#include "media/unpack.h"
#include "media/whole_file.h"

namespace parallax {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kExifMark = "Exif\0\0"sv;

struct Embedded {
  // Empty if it cannot be unpacked.
  std::optional<std::string> profile;
  std::string_view exif;
};

std::string_view after(std::string_view bytes, size_t count) {
  return bytes.substr(std::min(count, bytes.size()));
}

// A profile's name, a zero, the method of compression, and then the packed profile.
std::string unpack_png_profile(std::string_view chunk) {
  const std::string_view packed = after(chunk, chunk.find('\0') + 2);
  constexpr size_t kBestRatio = 1032;
  const size_t most = std::min(kBestRatio * packed.size(), limits::kProfileBytes);
  return unpack_zlib_or_gzip(packed, most).value_or("");
}

// A chunk is its length, its type, its data and a checksum.
Embedded in_png(std::string_view file) {
  Embedded found;
  for (std::string_view rest = after(file, 8); rest.size() >= 12;) {
    const std::string_view type = rest.substr(4, 4);
    const std::string_view data = rest.substr(8, AV_RB32(rest.data()));
    if (type == "iCCP" && !found.profile) found.profile = unpack_png_profile(data);
    if (type == "eXIf") found.exif = data;
    rest = after(rest, 12 + data.size());
  }
  return found;
}

// A chunk is its type, its length and its data, padded to an even length.
Embedded in_webp(std::string_view file) {
  Embedded found;
  for (std::string_view rest = after(file, 12); rest.size() >= 8;) {
    const std::string_view data = rest.substr(8, AV_RL32(&rest[4]));
    if (rest.starts_with("ICCP")) found.profile = data;
    if (rest.starts_with("EXIF")) found.exif = data;
    rest = after(rest, 8 + data.size() + data.size() % 2);
  }
  return found;
}

Embedded in_jpeg(std::string_view file) {
  constexpr std::string_view kProfileMark = "ICC_PROFILE\0"sv;
  Embedded found;
  // A long profile is cut into parts. After the mark, each has its number and the count of parts.
  std::map<uint8_t, std::string_view> parts;
  for (const std::string_view segment : jpeg_header(file).segments) {
    if (segment.starts_with(kExifMark) && found.exif.empty()) found.exif = segment;
    if (segment.starts_with(kProfileMark) && segment.size() > kProfileMark.size()) {
      parts[segment[kProfileMark.size()]] = after(segment, kProfileMark.size() + 2);
    }
  }
  if (!parts.empty()) found.profile.emplace();
  for (const auto& part : parts) *found.profile += part.second;
  return found;
}

int orientation_in(std::string_view exif) {
  if (exif.empty()) return 1;
  // libexif wants the mark that a JPEG has, and that the other formats usually leave out.
  const std::string marked = std::string(exif.starts_with(kExifMark) ? "" : kExifMark).append(exif);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const uint8_t*>(marked.data()),
                              static_cast<unsigned>(marked.size())),
      exif_data_unref);
  const ExifEntry* entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
  return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

}  // namespace

ImageMetadata metadata_of(std::string_view file, const std::string& name) {
  const Embedded found = file.starts_with("\x89PNG")    ? in_png(file)
                         : file.starts_with("\xff\xd8") ? in_jpeg(file)
                         : file.starts_with("RIFF")     ? in_webp(file)
                                                        : Embedded();
  const bool is_srgb = !found.profile || ColorProfile(*found.profile, name).is_srgb();
  return {is_srgb ? "" : *found.profile, orientation_in(found.exif)};
}

std::optional<ColorProfile> profile_in(const ImageMetadata& metadata, const std::string& name) {
  if (metadata.profile.empty()) return std::nullopt;
  return ColorProfile(metadata.profile, name);
}

}  // namespace parallax
