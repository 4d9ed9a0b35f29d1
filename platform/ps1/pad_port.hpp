// The controller in the first port: a digital pad, or an analog one with its Analog light on.
#pragma once

#include <array>
#include <cstdint>

namespace psx::ps1 {

/// All zero if nothing is plugged in.
struct PadReading {
    /// The reply's first byte of buttons is the high byte, and its second the low byte. A pressed button is 1.
    std::uint16_t buttons = 0;
    /// From the center: right x, right y, left x, left y.
    std::array<std::int8_t, 4> sticks{};
};

PadReading read_pad();

}  // namespace psx::ps1
