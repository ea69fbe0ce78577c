#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <optional>

#include "base/hash.h"
#include "base/source_location.h"
#include "pixel/page.h"

namespace parallax {

struct Texture;

// A page that is painted once, by whichever thread gets to it first.
struct CachedPage {
  std::mutex mutex;
  std::optional<Page> page;
  int64_t work = 0;
  std::atomic<size_t> bytes = 0;
};

// One frame's hold on a page.
class PageSlot {
 public:
  // Empty until it is painted.
  const std::optional<Page>& page() const { return cached_->page; }
  // 0 until it is painted.
  size_t bytes() const { return cached_->bytes; }

 private:
  friend class PageCache;
  // Gives false if another thread is painting it.
  bool try_paint();
  void paint();
  void paint_locked();

  std::shared_ptr<CachedPage> cached_;
  std::function<Page(int64_t* work)> painter_;
  // The layer to blame, and the work that all the frame's pages may take.
  SourceLocation location_;
  int64_t allowance_ = 0;
};

// The pages of every picture, shared by all frames, threads and jobs. What a page holds, and the work that it
// counts for, depend only on its key: so what is or is not cached never changes a pixel or a refusal.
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

  // Paints a frame's pages, then drops the least recently used ones that are over budget. Fails if painting
  // all of them, cached or not, is more work than a frame may take.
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
