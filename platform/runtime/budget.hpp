// How much drawing time a frame may take on a console.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace psx::runtime {

struct Budget {
    /// CPU clocks, or hundredths of a video field.
    std::int64_t amount = 100;
    bool in_percent = true;
    /// Earlier frames, which typically load textures, are not held to it.
    std::int64_t first_frame = 0;

    std::int64_t clocks(std::int64_t field_clocks) const { return in_percent ? field_clocks * amount / 100 : amount; }
    /// As parse_budget() reads it.
    std::string text() const { return std::to_string(amount) + (in_percent ? "%" : ""); }
};

/// Reads "450000" as clocks and "80%" as a share of a field. Throws std::invalid_argument.
Budget parse_budget(std::string_view text);

}  // namespace psx::runtime
