// Prints the milliseconds and bytes that each of our two PNG encoders takes for a picture: first the one for
// sequences, then stb_image_write at its quickest.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>

#include "media/image/image_reader.h"
#include "media/image/png_writer.h"
#include "media/output/png_frames.h"

namespace {

void print_best_time(const std::function<std::string()>& encode) {
  using Clock = std::chrono::steady_clock;
  double best = INFINITY;
  size_t bytes = 0;
  for (int round = 0; round < 10; ++round) {
    const auto start = Clock::now();
    bytes = encode().size();
    best = std::min(best, std::chrono::duration<double, std::milli>(Clock::now() - start).count());
  }
  std::printf("%f %zu\n", best, bytes);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  try {
    const parallax::RgbaImage picture = parallax::read_image(argv[1]);
    print_best_time([&] { return parallax::encode_frame(picture, 0); });
    print_best_time([&] { return parallax::encode_png(picture); });
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "png_encoders: %s\n", error.what());
    return 2;
  }
}
