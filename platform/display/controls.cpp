#include "platform/display/controls.hpp"

#include <algorithm>
#include <cstdlib>

namespace psx::display {

void Controls::add_game_pad(const world::Pad& game_pad) {
    pad.buttons |= game_pad.buttons;
    game_pad_used = game_pad_used || game_pad.buttons != 0;
    for (const auto stick : {&world::Pad::left_x, &world::Pad::left_y, &world::Pad::right_x, &world::Pad::right_y}) {
        if (std::abs(game_pad.*stick) > std::max(world::kStickDeadZone, std::abs(pad.*stick))) {
            pad.*stick = game_pad.*stick;
            game_pad_used = true;
        }
    }
}

void Keyboard::press(Key key) {
    pressed_[key] = pressed_[key] || !down_[key];
    down_.set(key);
}

Controls Keyboard::take() {
    Controls controls;
    if (std::exchange(quitting_, false)) {
        controls.hotkeys.push_back(Hotkey::kQuit);
    }
    for (const Binding& binding : bindings_) {
        const bool pressed = std::ranges::any_of(binding.keys, [this](Key key) { return pressed_.test(key); });
        if (!pressed && std::ranges::none_of(binding.keys, [this](Key key) { return down_.test(key); })) {
            continue;
        }
        controls.pad.buttons |= binding.button;
        if (binding.hotkey == Hotkey::kRewind) {
            controls.rewinding = true;
        } else if (binding.hotkey != Hotkey::kNone && pressed) {
            controls.hotkeys.push_back(binding.hotkey);
        }
    }
    pressed_.reset();
    return controls;
}

}  // namespace psx::display
