#include "fuzz/fuzz.h"
#include "media/output/hashes_file.h"

void parallax::fuzz(const std::string& bytes) { read_hashes(saved("fuzz.hashes", bytes)); }
