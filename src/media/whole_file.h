#pragma once

#include <string_view>
#include <vector>

// These formats state no length, and FFmpeg gives what there is of a cut-off file without a word. So each
// function looks for the end that its format requires. They judge nothing else, and allow tags after the end.
namespace parallax {

struct JpegHeader {
  // What each holds, without its marker and length.
  std::vector<std::string_view> segments;
  // Where the first scan starts.
  size_t end = 0;
};
JpegHeader jpeg_header(std::string_view file);

bool is_whole_jpeg(std::string_view file);
bool is_whole_tga(std::string_view file);
bool is_whole_gif(std::string_view file);
// Needs only the end of the file, as long as that holds the start of the last page.
bool is_whole_ogg(std::string_view tail);

}  // namespace parallax
