// The tuned compositor against the plain one, and against pixman.
#include "composite/compositor.h"

#include "pixel/targets.h"

#include <hwy/targets.h>
#include <pixman.h>

#include <cstring>
#include <random>

#include "base/parallel.h"
#include "base/text.h"
#include "composite/reference.h"
#include "media/image/image_reader.h"
#include "media/image/png_writer.h"
#include "pixel/convert.h"
#include "render/frame_list.h"
#include "support/scenes.h"

namespace parallax::test {
namespace {

// Seeded scenes that mix every way of placing and blending a layer.
class RandomScenes {
 public:
  explicit RandomScenes(const Workspace& folder) {
    for (const Size size : {Size{1, 1}, {5, 3}, {150, 40}, {1100, 20}, {30, 300}}) {
      write_png(folder / fmt::format("{}.png", images_++), patchy(size));
    }
  }

  std::string scene(int depth = 0) {
    if (depth == 0 && chance(0.2)) {
      return fmt::format(
          R"({{"size": [180, 40], "background": {}, "shots": [{{"scene": {}, "duration": 1}}, {{"scene": {},
          "duration": 1, "transition": {{"type": "{}", "duration": 1}}}}]}})",
          color(), scene(1), scene(1), pick({"fade", "dip", "wipe", "slide", "iris"}));
    }
    return fmt::format(
        R"({{"size": [180, 40], "duration": 1, "background": {}, "motion_blur": {}, "layers": {},
        "camera": {{"velocity": [{}, {}], "zoom": {{"wave": [{}, {}], "period": 5}}, "rotation": {}}}}})",
        color(), pick({"0", "0", "0", "200"}), layers(0), pick({"0", "60", "-333.3", "2900"}),
        pick({"0", "0", "47"}), pick({"1", "1", "1.7", "0.6"}), "1",
        pick({"0", "0", "0", "0", "90", "17", R"({"wave": [0, 700], "period": 3})"}));
  }

 private:
  bool chance(double p) { return static_cast<double>(engine_() % 1000) < p * 1000; }
  int below(int n) { return static_cast<int>(engine_() % n); }
  std::string pick(std::initializer_list<const char*> words) {
    return words.begin()[below(static_cast<int>(words.size()))];
  }
  std::string color() {
    return fmt::format("[{}, {}, {}, {}]", below(256), below(256), below(256),
                       pick({"255", "255", "140", "0"}));
  }

  // Regions that are clear, flat, opaque or noisy, so that every kind of run occurs.
  RgbaImage patchy(Size size) {
    return image_of(size, [&](int x, int y) {
      const auto noise = [&] { return static_cast<uint8_t>(engine_()); };
      const int kind = (x / 70 + y / 19 * 3 + size.width) % 5;
      return kind == 0   ? Rgba{noise(), noise(), noise(), noise()}
             : kind == 1 ? Rgba{200, static_cast<uint8_t>(y), 30, 255}
             : kind == 2 ? Rgba{noise(), noise(), noise(), 255}
             : kind == 3 ? Rgba{9, 9, 9, 0}
                         : Rgba{10, 250, 90, 120};
    });
  }

  std::string layers(int depth) {
    std::vector<std::string> list(1 + below(4));
    for (std::string& entry : list) entry = "{" + content(depth) + style() + "}";
    return "[" + join(list, ", ") + "]";
  }

  std::string content(int depth) {
    if (depth < 2 && chance(0.15)) return R"("layers": )" + layers(depth + 1);
    if (chance(0.1)) return fmt::format(R"("haze": {{"color": {}}})", color());
    if (chance(0.1)) {
      return fmt::format(
          R"("gradient": {{"angle": 70, "stops": [{}, {{"wave": [{}, "red"], "period": 3}}, {}]}})", color(),
          color(), color());
    }
    std::string keys = chance(0.2) ? fmt::format(R"("ridge": {{"height": 30, "fill": {}}})", color())
                                   : fmt::format(R"("image": "{}.png", "repeat": "{}")", below(images_),
                                                 pick({"none", "x", "y", "xy"}));
    if (chance(0.6)) {
      keys += fmt::format(R"(, "position": [{}, {}])", below(4000) / 100.0 - 20, below(400) / 10.0 - 20);
    }
    if (chance(0.5)) {
      keys += R"(, "scale": )" + pick({"2", "0.5", "0.3", "6.1", "[1, 0.7]", "[-1, 1.2]", "[0.55, 3]"});
    }
    if (chance(0.45)) keys += R"(, "filter": )" + pick({"\"linear\"", "\"pixel\"", "\"nearest\""});
    if (chance(0.3)) {
      keys += ", " + pick({R"("mirror": true)", R"("blur": 3)", R"("rotation": -30)", R"("flip": "xy")",
                           R"("bands": [{"from": 2, "to": 9, "factor": [0, 2]}])"});
    }
    return keys;
  }

  std::string style() {
    std::string keys;
    if (chance(0.25)) keys += R"(, "opacity": 0.6)";
    if (chance(0.25)) keys += R"(, "blend": )" + pick({"\"add\"", "\"multiply\"", "\"screen\""});
    if (chance(0.2)) keys += R"(, "gain": [2, 1, 0.3], "mix": {"color": "teal", "amount": 0.3})";
    return keys;
  }

  std::mt19937 engine_{2027};
  int images_ = 0;
};

Image reference_frame(const TestScene& scene, int64_t number) {
  const PreparedScene& prepared = scene.loaded().prepared();
  PageCache cache(1);
  const DrawList plan = frame_draw_list(prepared, prepared.settings().rate.time_of(number), cache);
  cache.paint(plan.pages, 1);
  Image frame(prepared.settings().size);
  for (int y = 0; y < frame.height(); ++y) {
    for (int x = 0; x < frame.width(); ++x) frame.row(y)[x] = reference_pixel(plan.picture, x, y);
  }
  return frame;
}

Image tuned_frame(const TestScene& scene, int64_t number) {
  const SceneFrames source = scene.loaded().frames({number});
  Image frame(source.size());
  source.draw(0, 1, [&](int, const Slice& band) {
    std::copy_n(band.pixels.pixels, frame.width() * band.pixels.size.height, frame.row(band.top));
  });
  return frame;
}

bool same_bits(const Image& a, const Image& b) {
  return std::memcmp(a.row(0), b.row(0), a.area() * sizeof(Pixel)) == 0;
}

std::vector<int64_t> targets() {
  std::vector<int64_t> all = hwy::SupportedAndGeneratedTargets();
  EXPECT_GE(all.size(), 2U) << "there should be a portable target and a native one";
  return all;
}

class EveryTarget : public testing::Test {
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_F(EveryTarget, GivesTheReferenceBits) {
  const Workspace folder;
  RandomScenes random(folder);
  const std::vector<int64_t> all = targets();
  for (int i = 0; i < 120; ++i) {
    const std::string json = random.scene();
    hwy::SetSupportedTargetsForTest(0);
    const Image expected = reference_frame(TestScene(json, folder / ""), 23);
    ASSERT_TRUE(std::all_of(expected.row(0), expected.row(0) + expected.area(), [](Pixel p) {
      return std::max({p.r, p.g, p.b}) <= p.a;
    })) << json;
    for (const int64_t target : all) {
      hwy::SetSupportedTargetsForTest(target);
      ASSERT_TRUE(same_bits(tuned_frame(TestScene(json, folder / ""), 23), expected))
          << hwy::TargetName(target) << "\n"
          << json;
    }
  }
}

TEST_F(EveryTarget, RunsEffectsAsTheReferenceDoes) {
  const std::string json = R"({"size": [37, 35], "duration": 1, "background": "#2468", "layers": [
    {"opacity": 0.8, "blend": "screen", "effects": [{"blur": 4.5}], "layers": [
      {"shapes": [{"circle": [4, 30], "radius": 9, "fill": "gold"}]}, {"shapes": [{"rect": [9, 20, 4, 4], "fill": "#08f8"}]}]},
    {"shapes": [{"rect": [0, 0, 37, 9], "fill": "teal"}]}]})";
  const Image expected = reference_frame(TestScene(json), 0);
  for (const int64_t target : targets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_TRUE(same_bits(tuned_frame(TestScene(json), 0), expected)) << hwy::TargetName(target);
  }
}

TEST_F(EveryTarget, ConvertsAlphaExactly) {
  const RgbaImage every = image_of({256, 256}, [](int x, int y) {
    return Rgba{static_cast<uint8_t>(x), static_cast<uint8_t>(255 - x), static_cast<uint8_t>(x ^ y),
                static_cast<uint8_t>(y)};
  });
  for (const int64_t target : targets()) {
    hwy::SetSupportedTargetsForTest(target);
    Image premultiplied(every.size());
    RgbaImage straight(every.size());
    premultiply(every.row(0), premultiplied.row(0), 65535);
    unpremultiply(premultiplied.row(0), straight.row(0), 65535);
    for (int i = 0; i < 65535; ++i) {
      const Rgba from = every.row(0)[i];
      const Pixel p = premultiplied.row(0)[i];
      const auto times = [&](int c) { return static_cast<uint8_t>(std::lround(c * from.a / 255.0)); };
      const auto over = [&](int c) { return static_cast<uint8_t>(p.a == 0 ? 0 : (c * 255 + p.a / 2) / p.a); };
      ASSERT_TRUE(p == (Pixel{times(from.r), times(from.g), times(from.b), from.a}))
          << hwy::TargetName(target) << i;
      ASSERT_EQ(straight.row(0)[i], (Rgba{over(p.r), over(p.g), over(p.b), p.a})) << hwy::TargetName(target);
    }
    EXPECT_EQ(straight.row(255)[255], Rgba{}) << "wrote past the count";
  }
}

TEST_F(EveryTarget, WritesPngsThatDecodeToTheirPixels) {
  std::mt19937 engine(3);
  for (const int64_t target : targets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const Size size : {Size{1, 1}, {7, 33}, {32, 2}, {33, 16}, {47, 17}, {700, 150}}) {
      for (const uint32_t alpha : {0xff000000U, 0x01000000U}) {
        const RgbaImage image = image_of(
            size, [&](int, int) { return std::bit_cast<Rgba>(static_cast<uint32_t>(engine()) | alpha); });
        EXPECT_EQ(max_difference(decode_image(encode_png(image), "a.png"), image), 0)
            << hwy::TargetName(target);
      }
    }
  }
}

TEST_F(EveryTarget, ConvertsToBt709WithChromaSitedLeft) {
  constexpr int kWidth = 70;
  std::mt19937 engine(7);
  Image rows({kWidth, 2});
  for (int i = 0; i < 2 * kWidth; ++i) {
    rows.row(0)[i] = std::bit_cast<Pixel>(static_cast<uint32_t>(engine()) | 0xff000000);
  }
  const auto luma = [](Pixel p) { return 0.2126 * p.r + 0.7152 * p.g + 0.0722 * p.b; };
  std::vector<uint8_t> first;
  for (const int64_t target : targets()) {
    hwy::SetSupportedTargetsForTest(target);
    std::vector<uint8_t> yuv(size_t{3} * kWidth);
    convert_to_yuv420(
        rows.view(), 0,
        {{yuv.data(), &yuv[size_t{2} * kWidth], &yuv[kWidth * 5 / 2]}, {kWidth, kWidth / 2, kWidth / 2}});
    for (int i = 0; i < 2 * kWidth; ++i) ASSERT_NEAR(yuv[i], 16 + luma(rows.row(0)[i]) * 219 / 255, 0.52);
    for (int x = 0; x < kWidth; x += 2) {
      double cb = 128;
      double cr = 128;
      for (const int y : {0, 1}) {
        for (const int column : {std::max(x - 1, 0), x, x, x + 1}) {
          const Pixel p = rows.row(y)[column];
          cb += (p.b - luma(p)) / 1.8556 * 224 / 255 / 8;
          cr += (p.r - luma(p)) / 1.5748 * 224 / 255 / 8;
        }
      }
      ASSERT_NEAR(yuv[2 * kWidth + x / 2], cb, 0.52);
      ASSERT_NEAR(yuv[kWidth * 5 / 2 + x / 2], cr, 0.52);
    }
    if (first.empty()) first = yuv;
    EXPECT_EQ(yuv, first) << hwy::TargetName(target);
  }
}

TEST(Compositor, AnyThreadCountOrderAndGroupingGivesTheSameFrames) {
  const Workspace folder;
  RandomScenes random(folder);
  for (int i = 0; i < 8; ++i) {
    const std::string json = random.scene();
    std::vector<int64_t> numbers;
    std::vector<Digest> alone;
    for (int n = 47; n >= 0; n -= 2) {
      numbers.push_back(n);
      const Image frame = n % 8 == 1 ? reference_frame(TestScene(json, folder / ""), n)
                                     : tuned_frame(TestScene(json, folder / ""), n);
      alone.push_back(digest_of({reinterpret_cast<const char*>(frame.row(0)), frame.area() * sizeof(Pixel)}));
    }
    for (const int threads : {1, 3, 16}) {
      const TestScene scene(json, folder / "");
      const SceneFrames source = scene.loaded().frames(numbers);
      std::vector<Hasher> hashers(numbers.size());
      parallel_for(threads, 8, [&](int64_t job) {
        source.draw(job * 3, 3, [&](int slot, const Slice& band) {
          hashers[job * 3 + slot].add(band.pixels.pixels,
                                      sizeof(Pixel) * band.pixels.size.width * band.pixels.size.height);
        });
      });
      for (size_t k = 0; k < alone.size(); ++k) {
        ASSERT_TRUE(hashers[k].digest() == alone[k]) << threads << " threads\n" << json;
      }
    }
  }
}

TEST(Blend, AgreesWithPixman) {
  struct Case {
    Blend mode;
    pixman_op_t op;
    int tolerance;
  };
  // pixman rounds multiply's three terms one by one.
  const Case cases[] = {{Blend::kNormal, PIXMAN_OP_OVER, 0},
                        {Blend::kAdd, PIXMAN_OP_ADD, 0},
                        {Blend::kScreen, PIXMAN_OP_SCREEN, 0},
                        {Blend::kErase, PIXMAN_OP_OUT_REVERSE, 0},
                        {Blend::kMultiply, PIXMAN_OP_MULTIPLY, 1}};
  std::mt19937 engine(1);
  const auto noise = [&] {
    Image image({251, 200});
    for (size_t i = 0; i < image.area(); ++i) {
      image.row(0)[i] = std::bit_cast<Pixel>(static_cast<uint32_t>(engine()));
    }
    premultiply(reinterpret_cast<Rgba*>(image.row(0)), image.row(0), static_cast<int>(image.area()));
    return image;
  };
  const auto wrap = [](Image& image) {
    return std::shared_ptr<pixman_image_t>(
        pixman_image_create_bits(PIXMAN_a8r8g8b8, 251, 200, reinterpret_cast<uint32_t*>(image.row(0)),
                                 251 * 4),
        pixman_image_unref);
  };
  for (const Case& c : cases) {
    Image source = noise();
    Image ours = noise();
    Image theirs(ours.size());
    std::copy_n(ours.row(0), ours.area(), theirs.row(0));
    blend(source.view(), ours.view(), c.mode);
    pixman_image_composite32(c.op, wrap(source).get(), nullptr, wrap(theirs).get(), 0, 0, 0, 0, 0, 0, 251,
                             200);
    int most = 0;
    for (size_t i = 0; i < ours.area() * 4; ++i) {
      most = std::max(most, std::abs(reinterpret_cast<uint8_t*>(ours.row(0))[i] -
                                     reinterpret_cast<uint8_t*>(theirs.row(0))[i]));
    }
    EXPECT_LE(most, c.tolerance) << "mode " << static_cast<int>(c.mode);
  }
}

}  // namespace
}  // namespace parallax::test
