#pragma once

#include "media/output/output.h"

// One writer for each format. The table in output.cpp picks among them.
namespace parallax {

// Whether the path is a folder, or a PNG name with a place for the frame number.
bool names_png_frames(const fs::path& path);
std::vector<fs::path> existing_png_frames(const fs::path& path);

void write_png_frames(const FrameSource& source, const Output& output);
void write_still(const FrameSource& source, const Output& output);
void write_video(const FrameSource& source, const Output& output);
void write_gif(const FrameSource& source, const Output& output);
void write_y4m(const FrameSource& source, const Output& output);
void write_hashes(const FrameSource& source, const Output& output);

}  // namespace parallax
