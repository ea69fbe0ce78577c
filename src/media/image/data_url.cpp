#include "media/image/data_url.h"

extern "C" {
#include <libavutil/base64.h>
}

#include "base/error.h"

namespace parallax {

std::string data_url(std::string_view type, std::string_view bytes) {
  std::string digits(AV_BASE64_SIZE(bytes.size()), '\0');
  av_base64_encode(digits.data(), static_cast<int>(digits.size()),
                   reinterpret_cast<const uint8_t*>(bytes.data()), static_cast<int>(bytes.size()));
  digits.pop_back();
  return fmt::format("data:{};base64,{}", type, digits);
}

}  // namespace parallax
