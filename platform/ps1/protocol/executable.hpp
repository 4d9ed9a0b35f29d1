// The header of a PS-EXE. Our programs are given their job as a payload: the host appends the payload to the body, and
// stores the payload's length in bytes in what was the body's last word.
#pragma once

#include <array>
#include <cstdint>

namespace psx::ps1 {

inline constexpr std::uint32_t kSectorBytes = 2048;

struct ExecutableHeader {
    static constexpr std::array<char, 8> kMagic = {'P', 'S', '-', 'X', ' ', 'E', 'X', 'E'};

    std::array<char, 8> magic;
    std::array<std::uint32_t, 2> reserved;
    std::uint32_t entry, global_pointer;
    /// The body's size is a whole number of sectors.
    std::uint32_t load_address, body_bytes;
    std::array<std::uint32_t, 4> data_and_bss;
    std::uint32_t stack_pointer;
    std::array<std::uint8_t, 0x100 - 0x34> bios_area;
    /// Our own field: where free memory ends and the stack begins.
    std::uint32_t stack_bottom;
    std::array<std::uint8_t, kSectorBytes - 0x104> unused;
};
static_assert(sizeof(ExecutableHeader) == kSectorBytes);

}  // namespace psx::ps1
