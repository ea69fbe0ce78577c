#pragma once

#include <string>
#include <string_view>

#include "base/files.h"

// Some pictures get names that the user did not type: frames, posters and the pictures of seams. Each carries
// a mark, a comment that says what it is for and holds a hash of the rest of the file. So a later run can
// tell it from the user's own picture of that name, and from one that the user has since edited.
namespace parallax {

// `file` is a PNG or JPEG from our own encoders, and `purpose` is short, such as "poster".
void add_mark(std::string& file, std::string_view purpose);
bool has_mark(const fs::path& path, std::string_view purpose);

// Fails if something without this mark has the name.
void check_marked_or_absent(const fs::path& path, std::string_view purpose);
// Makes that check, and writes the file with the mark.
void write_marked(const fs::path& path, std::string file, std::string_view purpose);

}  // namespace parallax
