#pragma once

#include <filesystem>

namespace psx::test {

std::filesystem::path source_dir();
std::filesystem::path binary_dir();
/// Where the console captures and workloads would be. They are not part of the project: see have_shared().
std::filesystem::path shared_dir();

}  // namespace psx::test
