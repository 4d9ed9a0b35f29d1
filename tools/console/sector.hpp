// A raw sector of a PlayStation disc: CD-ROM XA, Mode 2 Form 1, with the error codes of ECMA-130.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace psx::console {

inline constexpr std::size_t kRawSectorBytes = 2352;
/// Where the 2,048 bytes of data begin.
inline constexpr std::size_t kRawSectorData = 24;

using RawSector = std::array<std::uint8_t, kRawSectorBytes>;

/// `data` is at most 2,048 bytes, and is padded with zeros.
RawSector encode_sector(std::uint32_t number, std::span<const std::uint8_t> data, bool ends_file);

}  // namespace psx::console
