#include "media/image/image_size.h"

#include <stb_image.h>
#include <webp/decode.h>

#include <array>
#include <fstream>

namespace parallax {

std::optional<Size> stated_image_size(const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return std::nullopt;
  std::array<char, 64> head{};
  std::ifstream(path, std::ios::binary).read(head.data(), head.size());
  Size size;
  const bool known = WebPGetInfo(reinterpret_cast<const uint8_t*>(head.data()), head.size(), &size.width,
                                 &size.height) != 0 ||
                     stbi_info(path.c_str(), &size.width, &size.height, nullptr) != 0;
  // A BMP that is stored from the top down has a negative height.
  return known ? std::optional(Size{size.width, std::abs(std::max(size.height, -INT32_MAX))}) : std::nullopt;
}

}  // namespace parallax
