#include "base/hash.h"

#include <fmt/format.h>
#include <xxhash.h>
#ifdef __x86_64__
#include <xxh_x86dispatch.h>  // Redirects the calls below to the CPU's widest vectors.
#endif

#include "base/os/cpu.h"

namespace parallax {

std::string Digest::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

Digest digest_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  release_wide_registers();
  return {hash.high64, hash.low64};
}

Hasher::Hasher() : state_(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); }) {
  if (!state_) throw std::bad_alloc();
  XXH3_128bits_reset(state_.get());
}

void Hasher::add(const void* bytes, size_t count) {
  XXH3_128bits_update(state_.get(), bytes, count);
  release_wide_registers();
}

Digest Hasher::digest() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
  release_wide_registers();
  return {hash.high64, hash.low64};
}

}  // namespace parallax
