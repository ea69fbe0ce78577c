#include "jobs/batch/batch_state.h"

#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/os/interrupt.h"
#include "jobs/fingerprint.h"

namespace parallax {
namespace {

constexpr int kStateVersion = 1;

Digest size_and_time(const fs::path& file) {
  std::error_code ignored;
  return key_of(fs::file_size(file, ignored), fs::last_write_time(file, ignored).time_since_epoch().count());
}

std::string inspector(const fs::path& output, Digest (*measure)(const fs::path&)) {
  Digest key;
  for (const fs::path& file : existing_files(output)) {
    key = key_of(key, file.filename().string(), measure(file));
  }
  return key.hex();
}

}  // namespace

BatchState::BatchState(const fs::path& folder) : folder_(folder.empty() ? "." : folder) {}

bool BatchState::has(const fs::path& output, const Digest& job) const {
  const auto record =
      nlohmann::json::parse(std::ifstream(record_of(output)), nullptr, /*allow_exceptions=*/false);
  const auto says = [&](const char* key, const auto& value) {
    return record.contains(key) && record[key] == value;
  };
  // An output that was copied or restored from a cache has another time, so then its bytes decide.
  return says("version", kStateVersion) && says("job", job.hex()) &&
         (says("stamp", inspector(output, size_and_time)) ||
          says("content", inspector(output, digest_of_file)));
}

void BatchState::add(const fs::path& output, const Digest& job) const {
  const nlohmann::ordered_json record{{"version", kStateVersion},
                                      {"output", name_of(output)},
                                      {"job", job.hex()},
                                      {"stamp", inspector(output, size_and_time)},
                                      {"content", inspector(output, digest_of_file)}};
  write_file(record_of(output), record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

void BatchState::take_turn(const fs::path& output, const std::function<void()>& on_wait,
                           const std::function<void()>& write) const {
  const fs::path state = record_of(output).parent_path();
  std::error_code ignored;
  fs::create_directories(state, ignored);
  // Each output has one byte of an empty file.
  struct flock byte {};
  byte.l_type = F_WRLCK;
  byte.l_start = static_cast<off_t>(digest_of(name_of(output)).low >> 34);
  byte.l_len = 1;
  Descriptor file;
  file.open(state / ".lock", O_RDWR | O_CREAT);
  const auto is_taken = [&] { return ::fcntl(file.number(), F_OFD_SETLK, &byte) != 0 && errno == EAGAIN; };
  if (is_taken()) on_wait();
  while (is_taken()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    stop_if_interrupted();
  }
  write();
}

std::string BatchState::name_of(const fs::path& output) const {
  return output.lexically_normal().lexically_proximate(folder_.lexically_normal());
}

fs::path BatchState::record_of(const fs::path& output) const {
  return folder_ / ".parallax-batch" / (digest_of(name_of(output)).hex() + ".json");
}

}  // namespace parallax
