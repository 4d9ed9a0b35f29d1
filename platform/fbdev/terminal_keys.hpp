// Keys from a terminal, which reports typing and auto-repeat but never a release.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "platform/display/controls.hpp"

namespace psx::fbdev {

class TerminalKeys {
public:
    /// A typed key stays down for this many polls: at 30 a second, just longer than the console's wait before a repeat.
    /// A capital letter stays down until the letter is typed again, since only the last key that was pressed repeats.
    static constexpr int kHoldPolls = 8;

    explicit TerminalKeys(int terminal) : terminal_(terminal) {}

    /// Takes what has been typed, without waiting. Ctrl-C quits.
    void poll(display::Keyboard& keyboard);
    /// From now on only Ctrl-C counts, because the same keys also arrive from a better source.
    void mute() { muted_ = true; }

private:
    void take_byte(char byte, display::Keyboard& keyboard);
    void take_character(char32_t character, display::Keyboard& keyboard);
    void type(display::Key code, display::Keyboard& keyboard, int polls = kHoldPolls);

    int terminal_;
    bool muted_ = false;
    /// An escape sequence that is not yet whole.
    std::string sequence_;
    /// The first byte of a two-byte UTF-8 character, or 0.
    std::uint8_t lead_byte_ = 0;
    /// For each key; negative while it is latched.
    std::array<int, 256> polls_left_{};
};

}  // namespace psx::fbdev
