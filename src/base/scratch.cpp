// A run locks a file in its scratch folder, and only then writes its machine's name there. The lock ends with
// the run, so a file that has a name and can be locked was left by a run that died. Only the machine that it
// names trusts this, since a network file system may keep each machine's locks to itself.
#include "base/scratch.h"

#include <sys/stat.h>

#include <mutex>
#include <random>
#include <set>

#include "base/error.h"
#include "base/os/system.h"

namespace parallax {
namespace {

constexpr std::string_view kPrefix = ".parallax-";
constexpr std::string_view kSuffix = ".part";
constexpr std::string_view kOwnerFile = ".owner";

std::string owner_text() { return host_name() + "\n"; }

// If this fails, the folder is never taken for a dead run's.
bool claim(Descriptor& lock, const fs::path& scratch) {
  const std::string text = owner_text();
  return lock.open(scratch / kOwnerFile, O_RDWR | O_CREAT | O_EXCL) && lock.lock() &&
         ::write(lock.number(), text.data(), text.size()) > 0;
}

bool is_abandoned(const fs::path& scratch) {
  const std::string expected = owner_text();
  std::string text(expected.size(), '\0');
  Descriptor lock;
  return lock.open(scratch / kOwnerFile, O_RDWR | O_NOFOLLOW | O_NONBLOCK) && lock.try_lock() &&
         ::read(lock.number(), text.data(), text.size()) > 0 && text == expected;
}

void remove_abandoned(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (is_scratch(entry) && is_abandoned(entry)) fs::remove_all(entry, ignored);
  }
}

bool is_first_visit(const fs::path& folder) {
  static std::mutex mutex;
  static std::set<std::string> visited;
  const std::lock_guard lock(mutex);
  return visited.insert(folder).second;
}

}  // namespace

bool is_scratch(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with(kPrefix) && name.ends_with(kSuffix);
}

Scratch::Scratch(const fs::path& target) {
  const fs::path folder = fs::absolute(target).parent_path();
  std::error_code error;
  existing_ancestor_ = folder;
  while (!fs::exists(existing_ancestor_, error) && existing_ancestor_.has_relative_path()) {
    existing_ancestor_ = existing_ancestor_.parent_path();
  }
  fs::create_directories(folder, error);
  if (error) fail("{}: cannot make its folder: {}", target.string(), error.message());
  // Random, since processes on several machines may share the folder.
  std::random_device entropy;
  path_ = folder / fmt::format("{}{:08x}{:08x}{}", kPrefix, entropy(), entropy(), kSuffix);
  if (is_first_visit(folder)) remove_abandoned(folder);
  if (::mkdir(path_.c_str(), 0700) != 0) {
    fail("{}: cannot write: {}", target.string(), std::generic_category().message(errno));
  }
  claim(lock_, path_);
}

Scratch::~Scratch() {
  // First, since NFS cannot remove a folder that holds an open file.
  lock_.close();
  std::error_code ignored;
  fs::remove_all(path_, ignored);
  fs::path folder = path_.parent_path();
  while (folder != existing_ancestor_ && ::rmdir(folder.c_str()) == 0) folder = folder.parent_path();
}

}  // namespace parallax
