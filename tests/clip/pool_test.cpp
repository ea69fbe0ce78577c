#include <gtest/gtest.h>

#include <atomic>
#include <cmath>

#include "base/parallel.h"
#include "media/clip/clip_pool.h"

namespace parallax {
namespace {

constexpr int kKeyframeEvery = 600;

struct Counts {
  std::atomic<int> decoded = 0;
  std::atomic<int> readers = 0;
  std::atomic<int> frames = 0;
};

// Holds a count up for as long as it lives.
class Counted {
 public:
  explicit Counted(std::atomic<int>& count) : count_(count) { ++count_; }
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;
  ~Counted() { --count_; }

 private:
  std::atomic<int>& count_;
};

struct NumberedFrame final : ClipFrame {
  NumberedFrame(int index, Counts& counts) : number(index), counted(counts.frames) {}
  void read_row(int, Span, Rgba*) const override {}

  int number;
  Counted counted;
};

// An endless 1080p clip of one frame a second, which counts what is done with it.
class CountingClip final : public ClipFile {
 public:
  CountingClip(int name, Counts& counts) : counts_(counts) {
    facts_ = {.key = key_of(name), .size = {1920, 1080}, .frame_seconds = 1};
  }
  double keyframe_before(double time) const override {
    return std::floor(time / kKeyframeEvery) * kKeyframeEvery;
  }
  std::unique_ptr<ClipReader> open(int) const override { return std::make_unique<Reader>(counts_); }

 private:
  class Reader final : public ClipReader {
   public:
    explicit Reader(Counts& counts) : counts_(counts), counted_(counts.readers) {}
    TimedFrame next(double time) override {
      if (next_ < 0) next_ = static_cast<int>(time) / kKeyframeEvery * kKeyframeEvery;
      const int frame = std::max(next_, static_cast<int>(time));
      counts_.decoded += frame + 1 - next_;
      next_ = frame + 1;
      return {std::make_shared<NumberedFrame>(frame, counts_), frame + 0.0, frame + 1.0};
    }

   private:
    Counts& counts_;
    Counted counted_;
    int next_ = -1;
  };

  Counts& counts_;
};

class Pool : public testing::Test {
 protected:
  void show(int clip, int64_t frame) {
    const auto shown =
        pool_.play(std::make_shared<CountingClip>(clip, counts_))->frame_at(static_cast<double>(frame) + 0.5);
    ASSERT_EQ(dynamic_cast<const NumberedFrame&>(*shown).number, frame);
  }

  Counts counts_;
  ClipPool pool_{2};
};

TEST_F(Pool, NeighbouringRunsShareOneReader) {
  // The later run of each pair gets there first.
  for (int pair = 0; pair < 1600; pair += 16) {
    for (int i = 0; i < 16; ++i) show(0, pair + (i + 8) % 16);
  }
  EXPECT_EQ(counts_.decoded, 1600);
}

TEST_F(Pool, DistantRunsHaveAReaderEach) {
  for (int i = 0; i < 1200; ++i) show(0, i), show(0, 1200 + i);
  EXPECT_EQ(counts_.decoded, 2400);
}

TEST_F(Pool, ALateStartCostsASeek) {
  show(0, 36'010);
  EXPECT_EQ(counts_.decoded, 11);
}

TEST_F(Pool, MemoryIsFlatInTheNumberOfClips) {
  for (int clip = 0; clip < 200; ++clip) {
    for (int i = 0; i < 10; ++i) show(clip, 100 + i);
    ASSERT_LE(counts_.readers, 4);
    ASSERT_LE(counts_.frames, 40);
  }
}

TEST_F(Pool, GrowsToHoldTheClipsThatShowAtOnce) {
  for (int frame = 0; frame < 100; ++frame) {
    for (int clip = 0; clip < 50; ++clip) show(clip, frame);
  }
  EXPECT_LT(counts_.decoded, 5200);
}

TEST_F(Pool, GivesEveryThreadTheFrameThatItAsksFor) {
  parallel_for(6, 3000,
               [&](int64_t i) { show(static_cast<int>(i % 3), i % 7 == 0 ? i * 7919 % 5000 : i / 3); });
}

}  // namespace
}  // namespace parallax
