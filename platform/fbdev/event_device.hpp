// A keyboard or a game pad, read as /dev/input/eventN.
#pragma once

#include <linux/input.h>

#include <array>
#include <cstddef>
#include <filesystem>

#include "platform/display/controls.hpp"
#include "platform/fbdev/descriptor.hpp"

namespace psx::fbdev {

class EventDevice {
public:
    /// A pipe or a file of input_event records does too; its sticks run from -32768 to 32767.
    explicit EventDevice(const std::filesystem::path& path);

    /// Takes the events that are waiting. Keys go to `keyboard`; buttons and sticks are returned.
    world::Pad poll(display::Keyboard& keyboard);
    bool has_typed() const { return has_typed_; }

private:
    void apply(const input_event& event, display::Keyboard& keyboard);
    void move_axis(int axis, int value);
    void set_buttons(std::uint16_t buttons, bool down);
    void let_go(display::Keyboard& keyboard);

    Descriptor device_;
    std::array<input_absinfo, ABS_RZ + 1> ranges_{};
    /// The driver sends the left face button as BTN_NORTH and the top button as BTN_WEST.
    bool has_xbox_codes_;
    world::Pad held_;
    /// Buttons that went down since the last poll, which count even if they are up again.
    std::uint16_t tapped_ = 0;
    bool has_typed_ = false;
    bool unplugged_ = false;
    /// A pipe can deliver part of a record.
    std::array<std::byte, 256 * sizeof(input_event)> buffer_{};
    std::size_t buffered_ = 0;
};

}  // namespace psx::fbdev
