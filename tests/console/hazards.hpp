// Finds in a disassembly what a real R3000A and GTE would get wrong, and an emulator lets pass.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace psx::console {

struct Listing {
    /// By address.
    std::map<std::uint32_t, std::uint32_t> instructions;
    std::map<std::uint32_t, std::string> functions;
};

/// With objdump.
Listing disassemble(const std::filesystem::path& elf);

/// Each as "ADDRESS in FUNCTION: RULE". Branches are followed both ways.
std::vector<std::string> find_hazards(const Listing& listing);

}  // namespace psx::console
