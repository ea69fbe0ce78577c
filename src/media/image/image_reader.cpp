#include "media/image/image_reader.h"

#include <spng.h>
#include <turbojpeg.h>

extern "C" {
#include <libavutil/intreadwrite.h>
}

#include <cstring>
#include <vector>

#include "base/error.h"
#include "base/limits.h"
#include "media/image/color_profile.h"
#include "media/image/decoded_picture.h"
#include "media/image/metadata.h"
#include "media/image/plain_png.h"
#include "media/whole_file.h"

namespace parallax {
namespace {

using namespace std::string_view_literals;

[[noreturn]] void fail_damaged(const std::string& name, std::string_view cause) {
  fail("{}: the image is damaged or cut off ({}); export it again", name, cause);
}

using Profile = std::optional<ColorProfile>;

RgbaImage in_srgb(RgbaImage image, const Profile& profile) {
  if (profile) profile->convert(image);
  return image;
}

// Whether the rows can go through the profile with all their 16 bits.
bool converts_deep(const spng_ihdr& header, const Profile& profile) {
  if (!profile || header.bit_depth != 16 || header.interlace_method != SPNG_INTERLACE_NONE) return false;
  const bool is_grey = (header.color_type & SPNG_COLOR_TYPE_TRUECOLOR) == 0;
  return profile->model() == (is_grey ? ColorProfile::Model::kGrey : ColorProfile::Model::kRgb);
}

RgbaImage decode_png(std::string_view bytes, const std::string& name, const Profile& profile) {
  const av::Owned<spng_ctx, spng_ctx_free> owner(av::allocated(spng_ctx_new(0)));
  spng_ctx* png = owner.get();
  const auto check = [&](int result) {
    if (result != SPNG_OK && result != SPNG_EOI) fail_damaged(name, spng_strerror(result));
  };
  check(spng_set_chunk_limits(png, limits::kAssetBytes, limits::kAssetBytes));
  check(spng_set_crc_action(png, SPNG_CRC_ERROR, SPNG_CRC_ERROR));
  check(spng_set_png_buffer(png, bytes.data(), bytes.size()));
  spng_ihdr header{};
  check(spng_get_ihdr(png, &header));
  const Size size = checked_image_size(header.width, header.height, name);
  if (std::optional<RgbaImage> plain = decode_plain_png(bytes, size))
    return in_srgb(std::move(*plain), profile);
  RgbaImage image(size);
  const bool is_deep = converts_deep(header, profile);
  if (is_deep) {
    check(spng_decode_image(png, nullptr, 0, SPNG_FMT_RGBA16, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
    const auto convert = profile->deep_converter();
    std::vector<uint16_t> row(4 * size_t{header.width});
    for (int y = 0; y < image.height(); ++y) {
      check(spng_decode_row(png, row.data(), row.size() * sizeof(uint16_t)));
      convert(row.data(), image.row(y), image.width());
    }
  } else if (header.interlace_method != SPNG_INTERLACE_NONE) {
    check(
        spng_decode_image(png, image.row(0), image.area() * sizeof(Rgba), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
  } else {
    check(spng_decode_image(png, nullptr, 0, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
    std::vector<Rgba> row(header.width);
    for (int y = 0; y < image.height(); ++y) {
      check(spng_decode_row(png, row.data(), row.size() * sizeof(Rgba)));
      keep_unless_clear(row.data(), y, image);
    }
  }
  // The pixels' last checksum is verified only on the way to the end of the file.
  check(spng_decode_chunks(png));
  return is_deep ? std::move(image) : in_srgb(std::move(image), profile);
}

// FFmpeg would turn the inks into RGB before the profile could. Nothing if the file is not a CMYK JPEG.
std::optional<RgbaImage> decode_cmyk_jpeg(std::string_view bytes, const std::string& name,
                                          const ColorProfile& profile) {
  const std::unique_ptr<void, decltype(&tjDestroy)> decoder(av::allocated(tjInitDecompress()), tjDestroy);
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  int width = 0;
  int height = 0;
  int subsampling = 0;
  int space = 0;
  tjDecompressHeader3(decoder.get(), data, bytes.size(), &width, &height, &subsampling, &space);
  if (space != TJCS_CMYK && space != TJCS_YCCK) return std::nullopt;
  RgbaImage image(checked_image_size(width, height, name));
  if (tjDecompress2(decoder.get(), data, bytes.size(), &image.row(0)->r, width, 0, height, TJPF_CMYK,
                    TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) != 0) {
    fail_damaged(name, tjGetErrorStr2(decoder.get()));
  }
  profile.convert_inks(image);
  return image;
}

// TGA has no signature, only a header with few legal values.
bool looks_like_tga(std::string_view bytes) {
  const auto among = [&](size_t at, std::string_view values) {
    return values.find(bytes[at]) != values.npos;
  };
  return bytes.size() > 18 && among(1, "\0\1"sv) && among(2, "\1\2\3\x09\x0a\x0b") &&
         among(16, "\x08\x0f\x10\x18\x20");
}

AVCodecID codec_of(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with("\xff\xd8\xff")) return AV_CODEC_ID_MJPEG;
  if (bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP") return AV_CODEC_ID_WEBP;
  if (bytes.starts_with("GIF8")) return AV_CODEC_ID_GIF;
  if (bytes.starts_with("BM")) return AV_CODEC_ID_BMP;
  if (looks_like_tga(bytes)) return AV_CODEC_ID_TARGA;
  refuse_lfs_pointer(bytes, name);
  fail("{}: not a PNG, JPEG, WebP, GIF, BMP or TGA image; export it as one of those", name);
}

bool is_whole(std::string_view bytes, AVCodecID codec) {
  if (codec == AV_CODEC_ID_MJPEG) return is_whole_jpeg(bytes);
  if (codec == AV_CODEC_ID_GIF) return is_whole_gif(bytes);
  if (codec == AV_CODEC_ID_BMP) return bytes.size() >= 6 && AV_RL32(&bytes[2]) <= bytes.size();
  if (codec == AV_CODEC_ID_TARGA) return is_whole_tga(bytes);
  // The WebP decoder checks for itself.
  return true;
}

RgbaImage decode_with_libav(std::string_view bytes, const std::string& name) {
  const AVCodecID codec = codec_of(bytes, name);
  if (!is_whole(bytes, codec)) fail_damaged(name, "it ends early");
  const std::string unreadable = name + ": the image is damaged, cut off, animated or too large";
  const av::Codec decoder = av::strict_decoder(avcodec_find_decoder(codec), name);
  av::check(avcodec_open2(decoder.get(), nullptr, nullptr), unreadable);
  const av::Packet packet = av::new_packet();
  av::check(av_new_packet(packet.get(), static_cast<int>(bytes.size())), unreadable);
  std::memcpy(packet->data, bytes.data(), bytes.size());
  av::check(avcodec_send_packet(decoder.get(), packet.get()), unreadable);
  avcodec_send_packet(decoder.get(), nullptr);
  const av::Frame frame = av::new_frame();
  av::check(avcodec_receive_frame(decoder.get(), frame.get()), unreadable);
  checked_image_size(frame->width, frame->height, name);
  // FFmpeg takes every 16-bit TGA for colour, but leaves the bytes of grey and alpha as they are.
  constexpr int kGreyTga = 3;
  if (codec == AV_CODEC_ID_TARGA && frame->format == AV_PIX_FMT_RGB555LE && (bytes[2] & 7) == kGreyTga) {
    frame->format = AV_PIX_FMT_YA8;
    frame->color_range = AVCOL_RANGE_JPEG;
  }
  return to_rgba(*frame);
}

RgbaImage decode_unturned(std::string_view bytes, const std::string& name, const Profile& profile) {
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes, name, profile);
  if (profile && profile->model() == ColorProfile::Model::kCmyk) {
    if (std::optional<RgbaImage> image = decode_cmyk_jpeg(bytes, name, *profile)) return std::move(*image);
  }
  return in_srgb(decode_with_libav(bytes, name), profile);
}

}  // namespace

Size checked_image_size(int64_t width, int64_t height, const std::string& name) {
  if (std::max(width, height) > limits::kImageSide || width * height > limits::kImagePixels) {
    fail("{}: the image is {}x{}; the limits are {} pixels a side and {} in all", name, width, height,
         limits::kImageSide, limits::kImagePixels);
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

void refuse_lfs_pointer(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with("version https://git-lfs")) {
    fail("{}: this is a Git LFS pointer, not the file itself; run `git lfs pull`", name);
  }
}

RgbaImage decode_image(std::string_view bytes, const std::string& name, Colors colors) {
  const ImageMetadata metadata = metadata_of(bytes, name);
  const Profile profile = colors == Colors::kSrgb ? profile_in(metadata, name) : std::nullopt;
  return turned_by_exif(decode_unturned(bytes, name, profile), metadata.orientation);
}

std::optional<Size> png_size(std::string_view bytes, const std::string& name) {
  const av::Owned<spng_ctx, spng_ctx_free> png(av::allocated(spng_ctx_new(0)));
  spng_ihdr header{};
  if (!bytes.ends_with("IEND\xae\x42\x60\x82") ||
      spng_set_png_buffer(png.get(), bytes.data(), bytes.size()) != SPNG_OK ||
      spng_get_ihdr(png.get(), &header) != SPNG_OK) {
    return {};
  }
  return checked_image_size(header.width, header.height, name);
}

RgbaImage read_image(const fs::path& path) {
  return decode_image(read_file(path, limits::kAssetBytes), path.string());
}

}  // namespace parallax
