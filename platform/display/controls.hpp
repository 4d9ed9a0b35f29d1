// What the keys do, whichever display they come from.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "world/sim/core/pad.hpp"

namespace psx::display {

/// What is asked of the program, rather than of the world.
enum class Hotkey : std::uint8_t { kQuit, kHelp, kScreenshot, kSave, kPause, kStep, kNextView };

struct Controls {
    world::Pad pad;
    bool rewinding = false;
    std::vector<Hotkey> hotkeys;
};

/// A key is its ASCII code, with letters in lower case, or one of these.
namespace key {
inline constexpr std::uint8_t kBackspace = 8, kTab = 9, kEnter = 13, kEscape = 27, kUp = 128, kDown = 129, kLeft = 130,
                              kRight = 131, kF1 = 132, kF12 = 133;
}

class Keyboard {
public:
    /// Pressing a key that is down does nothing, so auto-repeat is harmless.
    void press(std::uint8_t code);
    void release(std::uint8_t code) { down_.reset(code); }
    void release_all() { down_.reset(); }

    /// A key that went down and up since the last call counts as held for this one.
    Controls take();

private:
    std::bitset<256> down_, pressed_;
};

struct HelpLine {
    std::string_view keys, meaning;
};

std::span<const HelpLine> keyboard_help();

}  // namespace psx::display
