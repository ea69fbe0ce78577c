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
  std::atomic<size_t> bytes = 0;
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
  // Does nothing if another thread is painting it.
  void try_paint();
  void paint();
  void paint_locked();

  std::shared_ptr<CachedPage> cached_;
  std::function<Page()> painter_;
  // The layer to blame.
  SourceLocation location_;
  bool footage_ = false;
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

  // Failures to paint the page point at `location`.
  std::shared_ptr<PageSlot> slot_for(const Texture& texture, int64_t column, int64_t row,
                                     const SourceLocation& location);

  // Paints a frame's pages, then drops the least recently used ones if the cache has grown too large.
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
