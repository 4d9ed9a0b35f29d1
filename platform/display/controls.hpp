// What the player does, whichever display the keys and pads belong to.
#pragma once

#include <bitset>
#include <cstdint>
#include <utility>
#include <vector>

#include "platform/display/bindings.hpp"
#include "world/sim/core/pad.hpp"

namespace psx::display {

struct Controls {
    world::Pad pad;
    bool rewinding = false;
    std::vector<Hotkey> hotkeys;
    /// Whether a game pad, rather than a key, gave some of `pad`.
    bool game_pad_used = false;

    /// Adds a game pad's buttons and sticks. A stick at rest trembles, which would fill a recording with noise, so a
    /// stick counts only outside the world's dead zone.
    void add_game_pad(const world::Pad& game_pad);
};

class Keyboard {
public:
    explicit Keyboard(KeyBindings bindings = default_bindings()) : bindings_(std::move(bindings)) {}

    /// Pressing a key that is down does nothing, so auto-repeat is harmless.
    void press(Key key);
    void release(Key key) { down_.reset(key); }
    void release_all() { down_.reset(); }
    /// For the window's close button and Ctrl-C, which quit however the keys are bound.
    void ask_to_quit() { quitting_ = true; }

    /// A key that went down and up since the last call counts as held for this call.
    Controls take();

private:
    KeyBindings bindings_;
    std::bitset<256> down_, pressed_;
    bool quitting_ = false;
};

}  // namespace psx::display
