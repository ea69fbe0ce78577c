#pragma once

#include "media/libav.h"

// From what a decoder gives to an image.
namespace parallax {

// Converts a picture as its colour tags say.
RgbaImage to_rgba(const AVFrame& frame);

// Applies the quarter turns and flips of one of FFmpeg's display matrices, or of none if that is null.
RgbaImage turned_upright(RgbaImage image, const uint8_t* display_matrix);
// The same for an EXIF orientation, from 1 to 8.
RgbaImage turned_by_exif(RgbaImage image, int orientation);

}  // namespace parallax
