#include "import/tiled/camera_path.h"

namespace parallax::tiled {
namespace {

// Where the things to look at are, in the layers that move with the world.
struct Contents {
  Rect bounds;
  std::vector<Vec2> spots;
};

void add_contents(const std::vector<Layer>& layers, Vec2 parent, Vec2 cell, Contents& contents) {
  for (const Layer& layer : layers) {
    if (layer.factor != Vec2{1, 1}) continue;
    const Vec2 offset = parent + layer.offset;
    uint32_t last = 0;
    for (const Cell& tile : layer.cells) {
      const Vec2 corner = offset + Size{tile.x, tile.y}.vec() * cell;
      contents.bounds = contents.bounds.including(Rect{corner, corner + cell});
      // A run of one tile is only filling.
      if (std::exchange(last, tile.gid.bits) != tile.gid.bits) contents.spots.push_back(corner + cell / 2);
    }
    for (const Object& object : layer.objects) {
      if (!object.visible || object.gid.number() == 0) continue;
      const Vec2 corner = offset + object.position - Vec2{0, object.size.y};
      contents.bounds = contents.bounds.including(Rect{corner, corner + object.size});
      contents.spots.push_back(corner + object.size / 2);
    }
    add_contents(layer.layers, offset, cell, contents);
  }
}

// Pixel art gets a whole zoom, which keeps its pixels square, and about as many rows as a game shows.
double zoom_for(Vec2 level, Size cell, Vec2 frame, bool pixel_art) {
  constexpr double kRows = 24;
  constexpr double kLeastHeight = 180;
  // A level of the frame's shape needs room to move in, unless the frame was made to show it whole.
  const double room = level == frame ? 1 : 1.2;
  const Vec2 ratio = frame / level;
  const double filling = std::max({ratio.x, ratio.y, std::min(ratio.x, ratio.y) * room});
  if (pixel_art) return std::ceil(std::max(filling, frame.y / std::max(kRows * cell.height, kLeastHeight)));
  return std::ceil(std::max(filling, frame.y / 1080) * 4) / 4;
}

// The mean of the spots across the path, among those in each part of it.
std::vector<double> lanes_of(const std::vector<Vec2>& spots, int along, const Rect& range, int count) {
  const int across = 1 - along;
  std::vector<double> sums(count);
  std::vector<double> weights(count);
  for (const Vec2 spot : spots) {
    const double way = (spot[along] - range.low[along]) / std::max(range.size()[along], 1.0);
    const auto part = std::lround(std::clamp(way, 0.0, 1.0) * (count - 1));
    sums[part] += spot[across];
    ++weights[part];
  }
  double lane = range.centre()[across];
  for (int i = 0; i < count; ++i) {
    if (weights[i] > 0) lane = std::clamp(sums[i] / weights[i], range.low[across], range.high[across]);
    sums[i] = lane;
  }
  return sums;
}

}  // namespace

CameraPath plan_camera_path(const Map& map, Size frame, int fps, bool pixel_art) {
  constexpr double kUsualSeconds = 10;
  constexpr double kLeastSeconds = 4;
  constexpr double kMostSeconds = 600;
  constexpr double kSecondsToCross = 5;
  Contents contents;
  add_contents(map.layers, {}, map.cell.vec(), contents);
  const Rect level = map.size                  ? Rect{{}, *map.size}
                     : contents.bounds.empty() ? Rect{{}, frame.vec()}
                                               : contents.bounds;
  CameraPath path{std::min(zoom_for(level.size(), map.cell, frame.vec(), pixel_art), 1000.0)};
  const Vec2 view = frame.vec() / path.zoom;
  Rect range = level.grown(view / -2);
  range = range.including(range.low);
  const int along = range.size().x >= range.size().y ? 0 : 1;

  // A whole number of pixels to a frame keeps the art as sharp as it was drawn.
  double travel = range.size()[along] * path.zoom;
  const double fastest = std::ceil(frame.width / kSecondsToCross / fps);
  const double step = std::max(std::clamp(std::round(travel / kUsualSeconds / fps), 1.0, fastest),
                               std::ceil(travel / kMostSeconds / fps));
  path.seconds = std::max(std::floor(travel / step / fps * 10) / 10, kLeastSeconds);
  travel = std::min(travel, step * fps * path.seconds);

  const bool winding = range.size()[1 - along] > view[1 - along] / 2;
  const int count = winding ? 1 + static_cast<int>(std::ceil(path.seconds / kSecondsToCross)) : 2;
  const std::vector<double> lanes = lanes_of(contents.spots, along, range, winding ? count : 1);
  for (int i = 0; i < count; ++i) {
    Vec2 waypoint;
    waypoint[along] = range.low[along] + travel / path.zoom * i / (count - 1);
    const double edge = range.low[1 - along];
    waypoint[1 - along] = edge + std::floor((lanes[winding ? i : 0] - edge) * path.zoom) / path.zoom;
    path.waypoints.push_back(waypoint);
  }
  return path;
}

}  // namespace parallax::tiled
