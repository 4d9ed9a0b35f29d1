// What a PS-EXE has to start with.
#pragma once

#include <cstdint>
#include <span>

namespace psx::ps1 {

/// Each program defines this. Interrupts are on, and global objects have been constructed.
void program_main();

/// What the host appended to the file: see protocol/executable.hpp.
std::span<const std::uint32_t> payload();

/// The RAM between the payload and the stack, aligned to 4.
std::span<std::uint8_t> free_memory();

/// The 1 KiB that the CPU reads without waiting.
std::span<std::uint8_t> scratchpad();

/// How much of the stack has never been used.
std::uint32_t stack_bytes_left();

}  // namespace psx::ps1
