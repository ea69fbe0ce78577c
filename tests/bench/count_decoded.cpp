// Loaded into a program with LD_PRELOAD, this counts the pictures that libavcodec decodes for it, and prints
// the count to standard error at exit.

#include <dlfcn.h>

#include <atomic>
#include <cstdio>

struct AVCodecContext;
struct AVFrame;

namespace {

struct Counter {
  ~Counter() { std::fprintf(stderr, "decoded %ld\n", frames.load()); }
  std::atomic<long> frames = 0;
} counter;

}  // namespace

extern "C" int avcodec_receive_frame(AVCodecContext* decoder, AVFrame* frame) {
  static const auto real = reinterpret_cast<decltype(&avcodec_receive_frame)>(dlsym(RTLD_NEXT, __func__));
  const int result = real(decoder, frame);
  if (result == 0) ++counter.frames;
  return result;
}
