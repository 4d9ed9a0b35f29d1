// The registers with which PCSX-Redux lets a program print and exit (psx-spx: EXP2 PCSX-Redux Emulation Expansion).
// Other writes to the expansion areas go nowhere, as on a console.
#pragma once

#include <cstdint>

#include "machine/console.hpp"

namespace psx::machine::detail {

void write_expansion_port(Console& console, std::uint32_t address, std::uint32_t value);

}  // namespace psx::machine::detail
