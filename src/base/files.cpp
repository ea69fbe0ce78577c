#include "base/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "base/error.h"
#include "base/os/interrupt.h"
#include "base/os/system.h"
#include "base/text.h"

namespace parallax {
namespace {

// A file in a scratch folder is called by the name that it is going to have.
std::string name_of(const fs::path& path) {
  if (path == "-") return "standard output";
  return is_scratch(path.parent_path()) ? path.parent_path().replace_filename(path.filename()) : path;
}

[[noreturn]] void fail_to(std::string_view verb, const fs::path& path, std::error_code cause) {
  fail("{}: cannot {}: {}", name_of(path), verb, cause.message());
}

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

std::string read_file(const fs::path& path, size_t limit) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) fail_to("read", path, error);
  if (!fs::is_regular_file(status)) fail("{}: cannot read: it is not a regular file", path.string());
  std::ifstream stream(path, std::ios::binary);
  if (!stream) fail_to("read", path, last_error());
  const uintmax_t size = fs::file_size(path);
  if (size > limit) fail("{}: the file has {} bytes; the limit is {} MB", path.string(), size, limit >> 20);
  std::string bytes(size, '\0');
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    fail("{}: cannot read: the file ended early", path.string());
  }
  return bytes;
}

void check_exists(const fs::path& path) {
  std::error_code error;
  if (fs::exists(path, error)) return;
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(path.has_parent_path() ? path.parent_path() : ".", error)) {
    names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  fail("there is no file {}; {}", path.string(),
       did_you_mean(path.filename().string(), names)
           .value_or("paths are relative to the file that names them"));
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

OutputFile::OutputFile(fs::path target) : target_(std::move(target)) {
  if (target_ == "-") return;
  std::error_code error;
  if (fs::is_symlink(target_, error) && fs::exists(target_, error)) target_ = fs::canonical(target_);
  if (fs::exists(target_, error) && !fs::is_regular_file(target_, error)) {
    fail("{}: cannot write: it exists and is not a regular file; choose another name", target_.string());
  }
  // A file in a scratch folder is hidden already.
  unfinished_ = is_scratch(target_.parent_path()) ? target_ : scratch_.emplace(target_).path() / "unfinished";
  if (!file_.open(unfinished_, O_WRONLY | O_CREAT | O_EXCL)) fail_to("write", target_, last_error());
}

void OutputFile::write(std::string_view bytes) {
  const bool to_stdout = unfinished_.empty();
  // A pipe's reader may keep this thread waiting for ever.
  if (to_stdout) wake_this_thread_on_interrupt();
  while (!bytes.empty()) {
    stop_if_interrupted();
    const ssize_t written = ::write(to_stdout ? STDOUT_FILENO : file_.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_to("write", target_, last_error());
    if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
  }
}

void OutputFile::commit() {
  if (unfinished_.empty()) return;
  stop_if_interrupted();
  if (!file_.close()) fail_to("write", target_, last_error());
  if (scratch_) move_into_place(unfinished_, target_);
}

void move_into_place(const fs::path& finished, const fs::path& target) {
  if (!copy_access_rights(target, finished)) fail_to("keep its permissions", target, last_error());
  std::error_code error;
  fs::rename(finished, target, error);
  if (error) fail_to("write", target, error);
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace parallax
