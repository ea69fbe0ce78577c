#include "paint/page_cache.h"

#include "base/limits.h"
#include "base/os/memory.h"
#include "base/parallel.h"
#include "paint/texture.h"

namespace parallax {
namespace {

// Small pages, and those of refused frames, count for more than they hold, which keeps the cache's list
// short.
constexpr size_t kLeastBytes = 16 << 10;

// The memory that a frame's pages may take. Under a cap, half is left for all else.
size_t budget_for(Size frame) {
  static const auto cap = static_cast<size_t>(memory_cap());
  return std::min(cap / 2, std::max(limits::kStoredBytesPerFrame,
                                    limits::kPageBytesPerPixel * frame.width * frame.height));
}

}  // namespace

void PageSlot::measure(Load& total) {
  const std::lock_guard lock(cached_->load_mutex);
  try {
    if (!cached_->load) cached_->load = texture_->measure_page(column_, row_);
    total.add(*cached_->load);
  } catch (const Error& error) {
    location_.fail("{}", error.what());
  }
}

bool PageSlot::try_paint() {
  const std::unique_lock lock(cached_->mutex, std::try_to_lock);
  if (lock) paint_locked();
  return lock.owns_lock();
}

void PageSlot::paint() {
  const std::lock_guard lock(cached_->mutex);
  paint_locked();
}

void PageSlot::paint_locked() {
  try {
    if (!cached_->page) cached_->page = texture_->paint_page(column_, row_);
  } catch (const Error& error) {
    location_.fail("{}", error.what());
  }
  cached_->bytes = std::max(cached_->page->bytes(), kLeastBytes);
  texture_ = nullptr;
}

std::shared_ptr<PageSlot> PageCache::slot_for(const Texture& texture, int64_t column, int64_t row, Size frame,
                                              const SourceLocation& location) {
  auto slot = std::make_shared<PageSlot>();
  slot->footage_ = texture.footage;
  slot->cached_ = texture.footage ? std::make_shared<CachedPage>() : find_or_add({texture.key, column, row});
  if (slot->bytes() == 0) slot->texture_ = std::make_shared<const Texture>(texture);
  slot->column_ = column;
  slot->row_ = row;
  slot->frame_budget_ = budget_for(frame);
  slot->location_ = location;
  return slot;
}

std::shared_ptr<CachedPage> PageCache::find_or_add(const Key& key) {
  const std::lock_guard lock(mutex_);
  const auto [found, is_new] = index_.try_emplace(key);
  if (is_new) found->second = entries_.insert(entries_.begin(), {key, std::make_shared<CachedPage>()});
  entries_.splice(entries_.begin(), entries_, found->second);
  return found->second->page;
}

void PageCache::paint(const std::vector<std::shared_ptr<PageSlot>>& pages, int threads) {
  Load load;
  for (const auto& slot : pages) slot->measure(load);
  // A page's size is known only once it is painted, since rows that repeat are stored once.
  std::atomic<size_t> bytes = 0;
  const auto keep = [&](const PageSlot& slot) {
    if ((bytes += slot.bytes()) <= slot.frame_budget_) return;
    slot.location_.fail(
        "the layers in view need over {} MB of memory, which is the limit; use fewer or smaller layers",
        slot.frame_budget_ >> 20);
  };
  std::vector<PageSlot*> missing;
  for (const auto& slot : pages) {
    if (slot->bytes() == 0) {
      missing.push_back(slot.get());
    } else {
      keep(*slot);
    }
  }
  if (missing.empty()) return;
  // Threads that need the same pages share the work, instead of queueing behind each other.
  parallel_for(threads, std::ssize(missing), [&](int64_t i) {
    if (missing[i]->try_paint()) keep(*std::exchange(missing[i], nullptr));
  });
  std::erase(missing, nullptr);
  for (PageSlot* slot : missing) {
    slot->paint();
    keep(*slot);
  }
  size_t cached = 0;
  for (const auto& slot : pages) cached += slot->footage() ? 0 : slot->bytes();
  trim(cached);
}

// The budget always has room for the frames in progress, so a large scene does not repaint its pages.
void PageCache::trim(size_t frame_bytes) {
  constexpr size_t kSpareBytes = size_t{48} << 20;
  const std::lock_guard lock(mutex_);
  largest_frame_ = std::max(largest_frame_, frame_bytes);
  const size_t budget = kSpareBytes + largest_frame_ * (users_ + 1);
  size_t kept = 0;
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    kept += std::max(entry->page->bytes.load(), kLeastBytes);
    if (kept > budget && entry->page.use_count() == 1) {
      index_.erase(entry->key);
      entry = entries_.erase(entry);
    } else {
      ++entry;
    }
  }
}

}  // namespace parallax
