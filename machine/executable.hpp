// The PS-EXE format, and putting a program into RAM (psx-spx: CDROM File Playstation EXE and SYSTEM.CNF).
#pragma once

#include <cstdint>

#include <psxworld/machine/machine.hpp>
#include "machine/cpu.hpp"
#include "machine/memory_map.hpp"

namespace psx::machine::detail {

/// The fields of the header, as offsets from its byte 10h. The kernel's Load and Exec pass this part around.
namespace exe_header {
inline constexpr std::uint32_t kBytes = 0x800, kFieldsStart = 0x10, kFieldsBytes = 0x3C;
inline constexpr std::uint32_t kEntry = 0x00, kGlobalPointer = 0x04, kAddress = 0x08, kSize = 0x0C;
inline constexpr std::uint32_t kBssAddress = 0x18, kBssSize = 0x1C, kStackBase = 0x20, kStackOffset = 0x24;
/// Where Exec keeps its caller's SP, FP, GP, RA and S0.
inline constexpr std::uint32_t kSavedRegisters = 0x28;
}  // namespace exe_header

inline constexpr std::uint32_t kDefaultStack = 0x801FFF00;

/// Throws LoadError unless the program lies in RAM and starts there.
void check_program(const Program& program);

/// Copies a checked program into RAM.
void copy_program(const Program& program, Memory& memory);
/// Sets the registers as a BIOS does, and jumps to the program.
void enter_program(const Program& program, Cpu& cpu);

}  // namespace psx::machine::detail
