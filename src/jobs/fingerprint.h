#pragma once

#include "base/hash.h"
#include "jobs/render.h"
#include "sound/soundtrack.h"

// Digests that tell whether two renders are the same, without decoding anything. None depends on where the
// files are.
namespace parallax {

// Of a file's bytes; zero if it cannot be read.
Digest digest_of_file(const fs::path& path);

// Of the program and the libraries that shape its pixels and bytes.
Digest build_fingerprint();

// Of the inputs' contents, and every option that changes the output itself, but for the shard.
Digest render_fingerprint(const std::vector<fs::path>& inputs, const RenderOptions& options);

Digest sound_fingerprint(const Soundtrack& sound);

}  // namespace parallax
