#include "scene/read/readers.h"

namespace parallax {
namespace {

Camera::Follow read_follow(const Node& node) {
  Camera::Follow follow;
  Fields::read(node, [&](Fields& fields) {
    fields.required("layer", [&](const Node& n) {
      follow.layer = n.text();
      follow.location = n.location();
    });
    fields.number("smoothing", follow.smoothing, {0, 1e4});
  });
  return follow;
}

Camera::Shake read_shake(const Node& node) {
  Camera::Shake shake;
  Fields::read(node, [&](Fields& fields) {
    fields.required("amplitude", [&](const Node& n) {
      shake.amplitude = read_animated_pair_or_number(n, {0, 1e6});
    });
    fields.number("frequency", shake.frequency, {0, 1000, true});
    fields.seed(shake.seed);
  });
  return shake;
}

Rect read_limits(const Node& node) {
  node.size(4, 4);
  const Rect limits{{node[0].number(), node[1].number()}, {node[2].number(), node[3].number()}};
  if (limits.empty())
    node.location().fail("\"limits\" is [x0, y0, x1, y1], with x1 above x0 and y1 above y0");
  return limits;
}

}  // namespace

Camera read_camera(const Node& node) {
  Camera camera{.location = node.location()};
  Fields::read(node.shaped(), [&](Fields& fields) {
    for (const char* key : {"portrait", "square"}) fields.ignore(key);
    fields.optional("position", [&](const Node& n) { camera.position = read_animated_pair(n); });
    fields.optional("velocity", [&](const Node& n) { camera.velocity = read_animated_pair(n, {-1e8, 1e8}); });
    fields.optional("zoom", [&](const Node& n) {
      camera.zoom = read_animated_number(n, {1 / limits::kScale, limits::kScale});
    });
    fields.optional("dolly", [&](const Node& n) { camera.dolly = read_animated_number(n, {-1e4, 1e4}); });
    fields.optional("rotation", [&](const Node& n) {
      camera.rotation = read_animated_number(n, {-1e9, 1e9});
    });
    fields.optional("anchor", [&](const Node& n) { camera.anchor = read_animated_pair(n, {-100, 100}); });
    fields.optional("follow", [&](const Node& n) { camera.follow = read_follow(n); });
    fields.optional("limits", [&](const Node& n) { camera.limits = read_limits(n); });
    fields.optional("shake", [&](const Node& n) { camera.shake = read_shake(n); });
  });
  return camera;
}

}  // namespace parallax
