#pragma once

#include <string>
#include <string_view>

namespace parallax {

// A URL that holds a file itself, for a page that needs no other files. The type is such as "image/png".
std::string data_url(std::string_view type, std::string_view bytes);

}  // namespace parallax
