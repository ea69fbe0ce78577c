#include "base/os/system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <link.h>
#include <malloc.h>
#endif

namespace parallax {

std::string host_name() {
  std::array<char, 256> name{};
  return ::gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "";
}

std::filesystem::path program_file() {
#ifdef __linux__
  return "/proc/self/exe";
#else
  return {};
#endif
}

std::vector<std::filesystem::path> loaded_libraries() {
  std::vector<std::filesystem::path> libraries;
#ifdef __linux__
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t, void* list) {
        static_cast<std::vector<std::filesystem::path>*>(list)->emplace_back(library->dlpi_name);
        return 0;
      },
      &libraries);
#endif
  return libraries;
}

FileStamp stamp_of(const std::filesystem::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return {};
  return {status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size, static_cast<int64_t>(status.st_ino)};
}

bool copy_access_rights(const std::filesystem::path& from, const std::filesystem::path& to) {
  struct stat wanted {};
  struct stat present {};
  if (::stat(from.c_str(), &wanted) != 0) return true;
  if (::stat(to.c_str(), &present) != 0) return false;
  // Only root may give a file away, but anyone may pick a group of their own.
  const bool same_group = ::chown(to.c_str(), wanted.st_uid, wanted.st_gid) == 0 ||
                          ::chown(to.c_str(), present.st_uid, wanted.st_gid) == 0 ||
                          wanted.st_gid == present.st_gid;
  // Another group gets no more than everyone had.
  const mode_t mode = wanted.st_mode & (same_group ? 0777 : 0707 | (wanted.st_mode & 07) << 3);
  // A file system that has no modes may refuse any change.
  return mode == (present.st_mode & 0777) || ::chmod(to.c_str(), mode) == 0;
}

void widen_output_pipe() {
#ifdef F_SETPIPE_SZ
  ::fcntl(STDOUT_FILENO, F_SETPIPE_SZ, 1 << 20);
#endif
}

void keep_large_blocks_off_the_heap() {
#ifdef M_MMAP_THRESHOLD
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

void keep_openmp_on_this_thread() {
  if (void* set_threads = ::dlsym(RTLD_DEFAULT, "omp_set_num_threads")) {
    reinterpret_cast<void (*)(int)>(set_threads)(1);
  }
}

}  // namespace parallax
