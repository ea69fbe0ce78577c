#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

// What the program asks of the system beyond standard C++. Where Linux's call is missing, each of these does
// what POSIX allows, or nothing.
namespace parallax {

std::string host_name();

// The running program, and the shared libraries that it has loaded. Empty if the system does not tell.
std::filesystem::path program_file();
std::vector<std::filesystem::path> loaded_libraries();

// The seconds and nanoseconds of a file's last change, its size and its inode. It differs after any save,
// even one that keeps the size and the modification time. All 0 for no file.
using FileStamp = std::array<int64_t, 4>;
FileStamp stamp_of(const std::filesystem::path& file);

// Gives a file the permissions of another and, as far as this user may, its owner and group. Does nothing if
// the other is not there. A failure gives false and sets errno.
bool copy_access_rights(const std::filesystem::path& from, const std::filesystem::path& to);

// If standard output is a pipe, lets it hold a megabyte.
void widen_output_pipe();

// Has the allocator give large blocks back to the system when they are freed. Left to adapt, glibc takes
// later ones from the heap, which then fragments and grows.
void keep_large_blocks_off_the_heap();

// Keeps any OpenMP library that this thread calls from starting threads of its own.
void keep_openmp_on_this_thread();

}  // namespace parallax
