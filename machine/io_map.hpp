// Which device answers at each address that is not memory (psx-spx: I/O Map). Addresses are physical and aligned to
// `size`, which is 1, 2 or 4.
#pragma once

#include <cstdint>
#include <optional>

#include "machine/console.hpp"

namespace psx::machine::detail {

namespace io {
inline constexpr std::uint32_t kMemoryControl = 0x1F801000, kControllerPort = 0x1F801040, kSerialPort = 0x1F801050;
inline constexpr std::uint32_t kRamSize = 0x1F801060, kInterruptStatus = 0x1F801070, kInterruptMask = 0x1F801074;
inline constexpr std::uint32_t kDma = 0x1F801080, kTimers = 0x1F801100, kCdrom = 0x1F801800;
inline constexpr std::uint32_t kGp0 = 0x1F801810, kGp1 = 0x1F801814, kMdec = 0x1F801820, kSpu = 0x1F801C00;
inline constexpr std::uint32_t kCacheControl = 0xFFFE0130;
}  // namespace io

/// Adds the device's delay to the clock. Gives nothing for a bus error. The bits above `size` bytes may be anything.
std::optional<std::uint32_t> read_io(Console& console, std::uint32_t address, std::uint32_t size);

/// `value` is the whole register that is stored, since most devices take all of it. Returns false for a bus error.
bool write_io(Console& console, std::uint32_t address, std::uint32_t size, std::uint32_t value);

/// The time until which reads of the address give what a read gives now, provided that no event is handled and nothing
/// is written. It is 0 if a read has a side effect.
Clock io_steady_until(const Console& console, std::uint32_t address);

}  // namespace psx::machine::detail
