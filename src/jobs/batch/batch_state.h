#pragma once

#include <functional>

#include "base/files.h"
#include "base/hash.h"

namespace parallax {

class FrameIndex;

// What a batch has finished, kept in a hidden folder beside its outputs. Each output has a record of its own,
// written whole and after the output, so processes may share the folder and die at any moment.
class BatchState {
 public:
  explicit BatchState(const fs::path& folder, FrameIndex* frame_index = nullptr);

  // Whether the output is there just as this job wrote it. A record that cannot be read counts as none.
  bool has(const fs::path& output, const Digest& job) const;
  void add(const fs::path& output, const Digest& job) const;

  // Calls `write` once no other process is writing the output, or else each could record the other's as its
  // own. A file system without locks goes without.
  void take_turn(const fs::path& output, const std::function<void()>& on_wait,
                 const std::function<void()>& write) const;

 private:
  std::string summary_of(const fs::path& output, Digest (*measure)(const fs::path& file)) const;
  std::string name_of(const fs::path& output) const;
  fs::path record_of(const fs::path& output) const;

  fs::path folder_;
  FrameIndex* frame_index_;
  fs::file_time_type started_ = fs::file_time_type::clock::now();
};

}  // namespace parallax
