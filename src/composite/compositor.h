#pragma once

#include <deque>

#include "composite/runs.h"

namespace parallax {

// Few enough that a slice of a frame, and the art under it, stay in the core's own cache.
constexpr int kSliceRows = 16;
// A box cut into slices, top to bottom.
std::vector<Box> slices_of(Box box);

// Turns draw lists into pixels. It looks front to back to find what is neither clear nor hidden, then draws
// only that, back to front; skipping never changes a bit. It holds scratch memory, so use one per thread.
class Compositor {
 public:
  // Writes a box of the group's picture to `to`, which holds that box. Best for a slice at a time.
  void draw(const Group& group, Box box, View<Pixel> to);

 private:
  struct Job {
    const Item* item;
    Span rows;
    Run run;
  };

  // What one level of nested groups works with.
  struct Scratchpad {
    std::vector<const Item*> items;
    std::vector<Run> runs;
    // The columns that nothing opaque covers yet.
    std::vector<Span> open;
    std::vector<Span> still_open;
    std::vector<Job> jobs;
    std::vector<Weighted> terms;
    ScratchImage picture;
    ScratchImage sources;
  };

  static void find_jobs(Box box, Scratchpad& pad);
  void run_job(const Job& job, View<Pixel> to, Scratchpad& pad);
  // Like draw, but beyond `clamp` it repeats the pixels at its edge.
  void draw_clamped(const Group& group, Box box, Box clamp, View<Pixel> to);
  void draw_offscreen(const Offscreen& offscreen, Box whole, Box box, View<Pixel> to);
  void draw_average(const Average& average, Box box, View<Pixel> to, Scratchpad& pad);

  std::deque<Scratchpad> pads_;
  size_t depth_ = 0;
};

}  // namespace parallax
