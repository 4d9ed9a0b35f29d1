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

}  // namespace psx::script
