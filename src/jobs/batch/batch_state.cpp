#include "jobs/batch/batch_state.h"

#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/os/interrupt.h"
#include "jobs/fingerprint.h"
#include "media/output/frame_index.h"

namespace parallax {
namespace {

constexpr int kStateVersion = 1;

Digest size_and_time(const fs::path& file) {
  std::error_code ignored;
  return key_of(fs::file_size(file, ignored), fs::last_write_time(file, ignored).time_since_epoch().count());
}

}  // namespace

BatchState::BatchState(const fs::path& folder, FrameIndex* frame_index)
    : folder_(folder.empty() ? "." : folder), frame_index_(frame_index) {}

bool BatchState::has(const fs::path& output, const Digest& job) const {
  const auto record =
      nlohmann::json::parse(std::ifstream(record_of(output)), nullptr, /*allow_exceptions=*/false);
  const auto says = [&](const char* key, const auto& value) {
    return record.contains(key) && record[key] == value;
  };
  // An output that was copied or restored from a cache has another time, so then its bytes decide.
  return says("version", kStateVersion) && says("job", job.hex()) &&
         (says("stamp", summary_of(output, size_and_time)) ||
          says("content", summary_of(output, digest_of_file)));
}

void BatchState::add(const fs::path& output, const Digest& job) const {
  const nlohmann::ordered_json record{{"version", kStateVersion},
                                      {"output", name_of(output)},
                                      {"job", job.hex()},
                                      {"stamp", summary_of(output, size_and_time)},
                                      {"content", summary_of(output, digest_of_file)}};
  write_file(record_of(output), record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

void BatchState::take_turn(const fs::path& output, const std::function<void()>& on_wait,
                           const std::function<void()>& write) const {
  const fs::path state = record_of(output).parent_path();
  std::error_code ignored;
  fs::create_directories(state, ignored);
  // Each output has one byte of an empty file.
  const auto byte = static_cast<off_t>(digest_of(name_of(output)).low >> 34);
  Descriptor file;
  file.open(state / ".lock", O_RDWR | O_CREAT);
  if (!file.try_lock_byte(byte)) on_wait();
  while (!file.try_lock_byte(byte)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    stop_if_interrupted();
  }
  const bool written_meanwhile = fs::last_write_time(record_of(output), ignored) > started_;
  if (written_meanwhile && frame_index_ != nullptr) frame_index_->forget();
  write();
}

std::string BatchState::summary_of(const fs::path& output, Digest (*measure)(const fs::path&)) const {
  Digest key;
  for (const fs::path& file : existing_files(output, frame_index_)) {
    key = key_of(key, file.filename().string(), measure(file));
  }
  return key.hex();
}

std::string BatchState::name_of(const fs::path& output) const {
  return output.lexically_normal().lexically_proximate(folder_.lexically_normal());
}

fs::path BatchState::record_of(const fs::path& output) const {
  return folder_ / ".parallax-batch" / (digest_of(name_of(output)).hex() + ".json");
}

}  // namespace parallax
