#pragma once

#include <list>
#include <mutex>

#include "base/load_once.h"
#include "media/clip/clip_pool.h"
#include "paint/painter.h"

namespace parallax {

// Decodes each image once, for all the scenes that use it. Images are known by their bytes, so a file that
// has changed is decoded again. Those used longest ago are dropped when they outgrow the budget.
class ArtStore final : public Assets {
 public:
  // So many threads draw frames at once.
  explicit ArtStore(int threads = 1) : clips_(threads) {}

  std::shared_ptr<const Art> art(const fs::path& path) override;
  std::shared_ptr<const std::string> bytes(const fs::path& path) override;
  std::shared_ptr<const Clip> clip(const fs::path& path, std::optional<FrameRate> sequence_rate) override;

 private:
  struct Use {
    Digest key;
    size_t bytes = 0;
  };

  void note_use(const Digest& key, size_t bytes);

  LoadOnce<Digest, std::shared_ptr<const Art>> decoded_;
  std::mutex mutex_;
  // The latest first.
  std::list<Use> uses_;
  ClipPool clips_;
};

}  // namespace parallax
