#include "platform/display/controls.hpp"

#include <array>
#include <utility>

namespace psx::display {
namespace {

namespace button = world::button;

constexpr auto kButtonKeys = std::to_array<std::pair<std::uint8_t, std::uint16_t>>({
    {key::kUp, button::kUp},
    {key::kDown, button::kDown},
    {key::kLeft, button::kLeft},
    {key::kRight, button::kRight},
    {' ', button::kCross},
    {'x', button::kCross},
    {'c', button::kCircle},
    {'w', button::kSquare},
    {'s', button::kTriangle},
    {'q', button::kL1},
    {'e', button::kR1},
    {'f', button::kL2},
    {'r', button::kR2},
    {'m', button::kSelect},
    {key::kTab, button::kSelect},
    {key::kEnter, button::kStart},
});

constexpr auto kHotkeys = std::to_array<std::pair<std::uint8_t, Hotkey>>({
    {key::kEscape, Hotkey::kQuit},
    {'h', Hotkey::kHelp},
    {key::kF1, Hotkey::kHelp},
    {'i', Hotkey::kScreenshot},
    {key::kF12, Hotkey::kScreenshot},
    {'k', Hotkey::kSave},
    {'p', Hotkey::kPause},
    {'n', Hotkey::kStep},
    {'v', Hotkey::kNextView},
});

constexpr auto kHelp = std::to_array<HelpLine>({
    {"Arrows", "Walk, steer, dive and climb"},
    {"Space", "Cross: board, step off, answer"},
    {"W, S", "Square, Triangle: go, reverse"},
    {"Q, E, R", "L1, R1, R2: camera"},
    {"M, C", "Select: map. Circle: menu"},
    {"P, N", "Pause, next frame"},
    {"Backspace", "Rewind"},
    {"V", "Debug views"},
    {"I, K", "Screenshot, write a save"},
    {"H, Esc", "This help, quit"},
});

}  // namespace

void Keyboard::press(std::uint8_t code) {
    pressed_[code] = pressed_[code] || !down_[code];
    down_.set(code);
}

Controls Keyboard::take() {
    const std::bitset<256> held = down_ | pressed_;
    Controls controls = {.rewinding = held[key::kBackspace]};
    for (const auto& [code, bit] : kButtonKeys) {
        if (held[code]) {
            controls.pad.buttons |= bit;
        }
    }
    for (const auto& [code, hotkey] : kHotkeys) {
        if (pressed_[code]) {
            controls.hotkeys.push_back(hotkey);
        }
    }
    pressed_.reset();
    return controls;
}

std::span<const HelpLine> keyboard_help() { return kHelp; }

}  // namespace psx::display
