#pragma once

#include <atomic>
#include <list>
#include <map>
#include <mutex>
#include <optional>

#include "base/hash.h"
#include "base/source_location.h"
#include "paint/load.h"
#include "pixel/page.h"

namespace parallax {

struct Texture;

// A page that is painted once, by whichever thread gets to it first.
struct CachedPage {
  std::mutex mutex;
  std::optional<Page> page;
  std::atomic<size_t> bytes = 0;
  // Has its own mutex, so that measuring does not wait for painting.
  std::mutex load_mutex;
  std::optional<Load> load;
};

// One frame's hold on a page.
class PageSlot {
 public:
  // Empty until it is painted.
  const std::optional<Page>& page() const { return cached_->page; }
  // 0 until it is painted.
  size_t bytes() const { return cached_->bytes; }
  // The page is of a clip that is playing, so it is not cached: it lasts only as long as the slot.
  bool footage() const { return footage_; }

 private:
  friend class PageCache;
  void measure(Load& total);
  // Gives false if another thread is painting it.
  bool try_paint();
  void paint();
  void paint_locked();

  std::shared_ptr<CachedPage> cached_;
  // Null if the page was painted already.
  std::shared_ptr<const Texture> texture_;
  int64_t column_ = 0;
  int64_t row_ = 0;
  // The layer to blame.
  SourceLocation location_;
  bool footage_ = false;
  size_t frame_budget_ = 0;
};

// The pages of every picture, shared by all frames, threads and jobs. What a page holds depends only on its
// key, so what is or is not cached never changes a pixel.
class PageCache {
 public:
  struct Key {
    Digest texture;
    int64_t column = 0;
    int64_t row = 0;
    auto operator<=>(const Key&) const = default;
  };

  // `users` threads plan frames at once.
  explicit PageCache(int users) : users_(users) {}

  // For a frame of this size. Failures to paint the page point at `location`.
  std::shared_ptr<PageSlot> slot_for(const Texture& texture, int64_t column, int64_t row, Size frame,
                                     const SourceLocation& location);

  // Paints a frame's pages, then drops the least recently used ones if the cache has grown too large. Fails
  // if all of them, cached or not, are too much for one frame to paint or to keep.
  void paint(const std::vector<std::shared_ptr<PageSlot>>& pages, int threads);

 private:
  struct Entry {
    Key key;
    std::shared_ptr<CachedPage> page;
  };

  std::shared_ptr<CachedPage> find_or_add(const Key& key);
  void trim(size_t frame_bytes);

  int users_;
  std::mutex mutex_;
  // Most recently used first.
  std::list<Entry> entries_;
  std::map<Key, std::list<Entry>::iterator> index_;
  size_t largest_frame_ = 0;
};

}  // namespace parallax
