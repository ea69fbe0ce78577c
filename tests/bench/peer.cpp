// The speed peer: a scene of image layers drawn as a careful user of pixman would draw it, with bilinear
// filtering and each layer's empty rows trimmed.
//
//   peer SCENE raw      RGBA frames on standard output, for ffmpeg -f rawvideo -pix_fmt rgb0
//   peer SCENE hashes   the lines of a .hashes file
//   peer SCENE bicubic  the same, drawn with pixman's separable convolution of 4 by 4 texels
//
// It reads size, fps and duration; the camera's constant position and velocity; its zoom, dolly and rotation,
// each constant or two linear keys; and each layer's image, factor, repeat, position, scale and filter.

#include <pixman.h>

#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <numbers>
#include <vector>

#include "base/error.h"
#include "base/limits.h"
#include "media/image/image_reader.h"
#include "media/output/hashes_file.h"
#include "pixel/convert.h"

namespace parallax {
namespace {

using Json = nlohmann::json;
using Surface = std::unique_ptr<pixman_image_t, decltype(&pixman_image_unref)>;

// pixman treats the three colours alike, so its best-tuned format serves for our byte order too.
Surface surface_of(View<Pixel> view, bool opaque) {
  return {
      pixman_image_create_bits(opaque ? PIXMAN_x8r8g8b8 : PIXMAN_a8r8g8b8, view.size.width, view.size.height,
                               reinterpret_cast<uint32_t*>(view.pixels), static_cast<int>(view.stride * 4)),
      pixman_image_unref};
}

Vec2 pair_of(const Json& object, const char* key, Vec2 otherwise) {
  if (!object.contains(key)) return otherwise;
  const Json& value = object[key];
  return value.is_number() ? Vec2{value, value} : Vec2{value.at(0), value.at(1)};
}

double number_at(const Json& object, const char* key, double otherwise, double time) {
  const Json value = object.value(key, Json(otherwise));
  if (value.is_number()) return value;
  const double progress = std::min(time / value.at(1).at("t").get<double>(), 1.0);
  return std::lerp(value[0].at("value").get<double>(), value[1].at("value").get<double>(), progress);
}

struct Camera {
  Vec2 position;
  Vec2 anchor;
  double zoom;
  double dolly;
  Vec2 turn;
};

class Layer {
 public:
  Layer(const Json& json, const fs::path& folder, bool bicubic)
      : factor_(pair_of(json, "factor", {1, 1})),
        position_(pair_of(json, "position", {})),
        scale_(pair_of(json, "scale", {1, 1})) {
    const std::string repeat = json.value("repeat", "none");
    repeats_ = {repeat.find('x') != repeat.npos, repeat.find('y') != repeat.npos};
    const RgbaImage art = read_image(folder / json.at("image").get<std::string>());
    const auto row_is_clear = [&](int y) {
      return std::all_of(art.row(y), art.row(y + 1), [](Rgba p) { return p.a == 0; });
    };
    // One clear row stays on either side, for the filter to fade into.
    Span rows{0, art.height()};
    while (!repeats_[1] && rows.size() > 2 && row_is_clear(rows.begin) && row_is_clear(rows.begin + 1)) {
      ++rows.begin;
    }
    while (!repeats_[1] && rows.size() > 2 && row_is_clear(rows.end - 1) && row_is_clear(rows.end - 2)) {
      --rows.end;
    }
    position_.y += rows.begin * scale_.y;
    texels_ = Image({art.width(), rows.size()});
    premultiply(art.row(rows.begin), texels_.row(0), static_cast<int>(texels_.area()));
    const bool opaque = std::all_of(art.row(0), art.row(art.height()), [](Rgba p) { return p.a == 255; });
    surface_ = surface_of(texels_.view(), opaque);
    const bool nearest = json.value("filter", "smooth") == "nearest";
    pixman_image_set_filter(surface_.get(), nearest ? PIXMAN_FILTER_NEAREST : PIXMAN_FILTER_BILINEAR, nullptr,
                            0);
    if (bicubic) use_bicubic();
    pixman_image_set_repeat(surface_.get(),
                            repeats_[0] || repeats_[1] ? PIXMAN_REPEAT_NORMAL : PIXMAN_REPEAT_PAD);
  }

  void draw(const Camera& camera, pixman_image_t* frame, Size size) const {
    // Screen point p shows texel origin + across × p.x + down × p.y.
    const double zoom = camera.zoom / (1 - factor_.x * camera.dolly);
    const Vec2 across = rotate_back({1, 0}, camera.turn) / zoom / scale_;
    const Vec2 down = rotate_back({0, 1}, camera.turn) / zoom / scale_;
    Vec2 origin = (camera.anchor - position_ + factor_ * camera.position) / scale_ -
                  across * camera.anchor.x - down * camera.anchor.y;
    const Vec2 extent = texels_.size().vec();
    for (const int axis : {0, 1}) {
      if (repeats_[axis]) origin[axis] -= extent[axis] * std::floor(origin[axis] / extent[axis]);
    }
    const pixman_f_transform exact{{{across.x, down.x, origin.x}, {across.y, down.y, origin.y}, {0, 0, 1}}};
    pixman_transform_t transform;
    pixman_transform_from_pixman_f_transform(&transform, &exact);
    pixman_image_set_transform(surface_.get(), &transform);

    // Rows that the layer covers alike go to pixman as one rectangle.
    Box box;
    for (int y = 0; y <= size.height; ++y) {
      const Span columns = y < size.height ? covered(origin + down * (y + 0.5), across, size.width) : Span{};
      if (columns == box.x) continue;
      if (!box.x.empty()) {
        pixman_image_composite32(PIXMAN_OP_OVER, surface_.get(), nullptr, frame, box.x.begin, box.y.begin, 0,
                                 0, box.x.begin, box.y.begin, box.x.size(), y - box.y.begin);
      }
      box = {columns, {y, y}};
    }
  }

 private:
  void use_bicubic() {
    constexpr int kPhaseBits = 6;
    int count = 0;
    pixman_fixed_t* kernel = pixman_filter_create_separable_convolution(
        &count, pixman_fixed_1, pixman_fixed_1, PIXMAN_KERNEL_CUBIC, PIXMAN_KERNEL_CUBIC,
        PIXMAN_KERNEL_IMPULSE, PIXMAN_KERNEL_IMPULSE, kPhaseBits, kPhaseBits);
    pixman_image_set_filter(surface_.get(), PIXMAN_FILTER_SEPARABLE_CONVOLUTION, kernel, count);
    std::free(kernel);
  }

  // The columns of a screen row that fall on the layer, where the row starts at texel `start`.
  Span covered(Vec2 start, Vec2 across, int width) const {
    Span columns{0, width};
    for (const int axis : {0, 1}) {
      if (repeats_[axis]) continue;
      const double extent = texels_.size().vec()[axis];
      if (across[axis] == 0) {
        if (start[axis] < 0 || start[axis] >= extent) return {};
        continue;
      }
      const auto column_at = [&](double texel) {
        return static_cast<int>(
            std::clamp<double>(std::round((texel - start[axis]) / across[axis]), 0, width));
      };
      const int a = column_at(0);
      const int b = column_at(extent);
      columns = intersect(columns, {std::min(a, b), std::max(a, b)});
    }
    return columns;
  }

  Vec2 factor_;
  Vec2 position_;
  Vec2 scale_;
  std::array<bool, 2> repeats_{};
  Image texels_;
  Surface surface_{nullptr, pixman_image_unref};
};

void run(const fs::path& scene_path, std::string_view mode) {
  const bool hashes = mode != "raw";
  const Json scene = Json::parse(read_file(scene_path, limits::kJsonBytes), nullptr, true, true);
  const Vec2 extent = pair_of(scene, "size", {1920, 1080});
  const Size size{static_cast<int>(extent.x), static_cast<int>(extent.y)};
  const FrameRate rate{scene.value("fps", 60), 1};
  const Json camera = scene.value("camera", Json::object());
  std::vector<Layer> layers;
  for (const Json& layer : scene.at("layers"))
    layers.emplace_back(layer, scene_path.parent_path(), mode == "bicubic");

  Image frame(size);
  const Surface surface = surface_of(frame.view(), false);
  const std::string_view bytes(reinterpret_cast<const char*>(frame.row(0)), frame.area() * sizeof(Pixel));
  OutputFile out("-");
  if (hashes) out.write(hashes_header(size, rate));
  for (int64_t n = 0; n < rate.count_in(scene.at("duration")); ++n) {
    const double time = rate.time_of(n);
    const double angle = number_at(camera, "rotation", 0, time) * std::numbers::pi / 180;
    const Camera now{pair_of(camera, "position", {}) + pair_of(camera, "velocity", {}) * time,
                     extent / 2,
                     number_at(camera, "zoom", 1, time),
                     number_at(camera, "dolly", 0, time),
                     {std::cos(angle), std::sin(angle)}};
    constexpr uint32_t kOpaqueBlack = 0xff000000;
    pixman_fill(pixman_image_get_data(surface.get()), size.width, 32, 0, 0, size.width, size.height,
                kOpaqueBlack);
    for (const Layer& layer : layers) layer.draw(now, surface.get(), size);
    if (hashes) {
      out.write(hashes_line(n, digest_of(bytes)));
    } else {
      out.write(bytes);
    }
  }
}

}  // namespace
}  // namespace parallax

int main(int argc, char** argv) {
  try {
    const std::string_view mode = argc == 3 ? argv[2] : "";
    if (mode != "raw" && mode != "hashes" && mode != "bicubic")
      parallax::fail("usage: peer SCENE raw|hashes|bicubic");
    parallax::run(argv[1], mode);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "peer: %s\n", error.what());
    return 2;
  }
}
