#pragma once

#include "paint/painter.h"

namespace parallax {

// Cover that is whole but for the stray texels that an export leaves.
constexpr double kOpaque = 0.995;

// Few colours and hard edges.
bool is_pixel_art(const Art& art);

// What a picture's pixels tell about its part in a scene.
struct ArtFacts {
  explicit ArtFacts(const Art& art);

  bool opaque() const { return cover > kOpaque; }
  // The colour near a point of the picture; clear outside it.
  Rgba at(Vec2 point) const;

  // Without the faint rim that an export may leave, which would show as a line between copies.
  std::optional<Box> crop;
  Vec2 size;
  // Mean alpha, from 0 to 1: of the whole, of the top and bottom rows, and of the emptier side.
  double cover = 0;
  double top = 0;
  double bottom = 0;
  double sides = 0;
  // The clear rows below art that ends in a straight cut, as things that stand do.
  std::optional<int> flat_foot;
  // The shares of its height, from the bottom up, that hold any art and that are solid from side to side.
  double stature = 0;
  double wall = 0;
  // How far down the picture its weight lies, from 0 to 1.
  double centre = 0;
  // The mean step between neighbouring samples, in levels.
  double detail = 0;
  Color color;
  bool pixel_art = false;
  bool tiles = false;
  // It is cut into three or more columns of one width, with nearly clear gutters and like amounts of art.
  bool has_cells = false;
  // Point samples, evenly spaced.
  RgbaImage samples;
};

// The share of the art that lies above this height, in pixels from the picture's lower edge.
double share_above(const ArtFacts& art, double height);

// Whether the two are one picture, at whatever sizes.
bool same_picture(const ArtFacts& a, const ArtFacts& b);

// The share of a layer's solid parts that a picture shows when the layer, scaled, stands on its lower edge.
double share_shown(const ArtFacts& layer, double scale, const ArtFacts& picture);

}  // namespace parallax
