#include "tests/support/locations.hpp"

namespace psx::test {

std::filesystem::path source_dir() { return PSXWORLD_SOURCE_DIR; }
std::filesystem::path binary_dir() { return PSXWORLD_BINARY_DIR; }
std::filesystem::path shared_dir() { return PSXWORLD_SHARED_DIR; }

}  // namespace psx::test
