// What is plugged into a controller port (psx-spx: Controllers and Memory Cards). The memory card slots are empty.
#pragma once

#include <array>
#include <cstdint>

#include <psxworld/machine/machine.hpp>

namespace psx::machine::detail {

struct PluggedController {
    Controller kind = Controller::kNone;
    Pad pad;

    /// The low byte of the controller's ID: its type, and how many halfwords of data it sends.
    std::uint8_t id() const { return kind == Controller::kAnalog ? 0x73 : 0x41; }
    std::uint32_t data_bytes() const { return 2 * (id() & 15U); }

    /// The buttons, where a held button is 0, and then the sticks.
    std::array<std::uint8_t, 6> data() const {
        const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
        return {byte(~pad.buttons),      byte(~pad.buttons >> 8), byte(pad.right_x + 128),
                byte(pad.right_y + 128), byte(pad.left_x + 128),  byte(pad.left_y + 128)};
    }
};

using Controllers = std::array<PluggedController, 2>;

}  // namespace psx::machine::detail
