// Small things that the script tools share.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "platform/files/words.hpp"

namespace psx::script {

using files::lower_case;

/// Decimal, or hexadecimal after 0x.
inline std::optional<std::uint32_t> parse_number(std::string_view text) {
    const bool hexadecimal = text.starts_with("0x");
    return files::parse_number<std::uint32_t>(text.substr(hexadecimal ? 2 : 0), hexadecimal ? 16 : 10);
}

inline void store_u32(std::vector<std::uint8_t>& bytes, std::size_t offset, std::size_t value) {
    for (std::size_t i = 0; i < 4; ++i) {
        bytes[offset + i] = static_cast<std::uint8_t>(value >> 8 * i);
    }
}

}  // namespace psx::script
