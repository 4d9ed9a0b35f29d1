// RAM, the scratchpad and the ROM, and where they lie (psx-spx: Memory Map).
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

#include <psxworld/machine/machine.hpp>

namespace psx::machine::detail {

inline constexpr std::uint32_t kKseg0 = 0x80000000, kKseg1 = 0xA0000000, kKseg2 = 0xC0000000;

// Physical addresses.
inline constexpr std::uint32_t kRamMirrorsEnd = 0x800000;
inline constexpr std::uint32_t kScratchpad = 0x1F800000, kScratchpadBytes = 1024;
inline constexpr std::uint32_t kRom = 0x1FC00000;

/// KSEG0 and KSEG1 mirror the first 512 MiB of KUSEG. Any other address is left as it is.
constexpr std::uint32_t physical(std::uint32_t address) {
    return address >= kKseg0 && address < kKseg2 ? address & 0x1FFFFFFF : address;
}

constexpr bool is_ram(std::uint32_t address) { return physical(address) < kRamMirrorsEnd; }
constexpr bool is_rom(std::uint32_t address) { return physical(address) - kRom < kBiosBytes; }
/// The scratchpad is the data cache, so uncached KSEG1 does not reach it.
constexpr bool is_scratchpad(std::uint32_t address) { return (address & ~kKseg0) - kScratchpad < kScratchpadBytes; }
constexpr std::uint32_t ram_offset(std::uint32_t address) { return address & (kRamBytes - 1); }

static_assert(std::endian::native == std::endian::little, "the console's memory is read as the host's");

template <class Value>
Value read_as(const std::uint8_t* bytes) {
    Value value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

template <class Value>
void write_as(std::uint8_t* bytes, Value value) {
    std::memcpy(bytes, &value, sizeof value);
}

struct Memory {
    std::vector<std::uint32_t> ram = std::vector<std::uint32_t>(kRamBytes / 4);
    std::array<std::uint8_t, kScratchpadBytes> scratchpad{};
    std::shared_ptr<const std::vector<std::uint8_t>> rom;
    /// For each word of RAM, the address of the instruction that last stored to it, or 0. Empty unless stores are
    /// traced.
    std::vector<std::uint32_t> writers;

    std::uint8_t* ram_bytes() { return reinterpret_cast<std::uint8_t*>(ram.data()); }
    const std::uint8_t* ram_bytes() const { return reinterpret_cast<const std::uint8_t*>(ram.data()); }
    std::uint32_t& ram_word(std::uint32_t address) { return ram[ram_offset(address) / 4]; }

    /// The byte of RAM or of the scratchpad at an address, or null.
    std::uint8_t* writable(std::uint32_t address) {
        if (is_ram(address)) {
            return ram_bytes() + ram_offset(address);
        }
        return is_scratchpad(address) ? &scratchpad[address % kScratchpadBytes] : nullptr;
    }

    /// The same, or a byte of the ROM.
    const std::uint8_t* readable(std::uint32_t address) {
        return is_rom(address) ? &(*rom)[physical(address) - kRom] : writable(address);
    }

    void note_writer(std::uint32_t address, std::uint32_t instruction_address) {
        if (!writers.empty() && is_ram(address)) {
            writers[ram_offset(address) / 4] = instruction_address;
        }
    }
};

}  // namespace psx::machine::detail
