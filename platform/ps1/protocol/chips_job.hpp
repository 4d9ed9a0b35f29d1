// The payload of chips.exe: a list of steps. Each is a word that holds its kind and a number, then its operands.
#pragma once

#include <cstdint>

namespace psx::ps1 {

enum class ChipStep : std::uint8_t {
    kInFull,     ///< from here on, each check sends its data as well as the digest
    kResetGpu,   ///< reset the GPU and clear VRAM
    kGp0,        ///< as many words as the number says: one whole command
    kGp1,        ///< one word
    kCheckVram,  ///< report all of VRAM
    kResetGte,   ///< write zero to every register
    kWriteGte,   ///< one word, for the register of that number
    kRunGte,     ///< one command word
    kCheckGte,   ///< report all 64 registers
};

constexpr std::uint32_t chip_step(ChipStep kind, std::uint32_t number = 0) {
    return static_cast<std::uint32_t>(kind) | number << 8;
}

}  // namespace psx::ps1
