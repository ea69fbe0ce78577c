#pragma once

namespace parallax {

// Call after xxHash or ISA-L. They return with the upper halves of the vector registers still in use, and
// until those are cleared some CPUs run all SSE code on this thread five times slower.
inline void release_wide_registers() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx")) {
    asm volatile("vzeroupper");
  }
#endif
}

}  // namespace parallax
