#pragma once

#include "media/libav.h"

// From what a decoder gives to an image.
namespace parallax {

// Converts a picture as its colour tags say.
RgbaImage to_rgba(const AVFrame& frame);

// Applies the quarter turns and flips of one of FFmpeg's display matrices, or of none if that is null.
RgbaImage turned_upright(RgbaImage image, const uint8_t* display_matrix);

}  // namespace parallax
