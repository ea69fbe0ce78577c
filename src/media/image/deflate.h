#pragma once

#include <string>
#include <string_view>

namespace parallax {

// A zlib stream of the bytes, at one of libdeflate's levels. The threads do not change it.
std::string zlib_compress(std::string_view bytes, int level, int threads);

}  // namespace parallax
