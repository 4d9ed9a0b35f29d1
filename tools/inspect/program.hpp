// What inspect says of a PS-EXE or an ELF file.
#pragma once

#include <filesystem>

#include "tools/inspect/report.hpp"

namespace psx::inspect {

/// Adds its members to `report`, and what is odd to `findings`. Throws files::InputError if it cannot be loaded.
void describe_program(const std::filesystem::path& path, Json& report, game::Findings& findings);

}  // namespace psx::inspect
