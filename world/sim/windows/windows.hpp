// The message windows. Every `slot` is below kWindowSlots.
#pragma once

#include <cstdint>

#include "world/data/game_data.hpp"
#include "world/sim/core/pad.hpp"
#include "world/sim/windows/windows_state.hpp"

namespace psx::world {

/// Does nothing if the window shows that message already, so it can be called in every frame. [decomp: func_8009B358]
void show_window(WindowsState& windows, const GameData& data, int slot, Message message);
/// Always starts afresh. The answers are the second and third lines of the message's last page.
/// [decomp: func_8009B550]
void ask_window(WindowsState& windows, const GameData& data, int slot, Message message);
constexpr void close_window(WindowsState& windows, int slot) { windows.slots[slot].open = false; }

constexpr bool is_open(const WindowsState& windows, int slot) { return windows.slots[slot].open; }
/// Whether the window is open, and its last page is typed to the end.
constexpr bool is_ready(const WindowsState& windows, int slot) {
    const Window& window = windows.slots[slot];
    return window.page_printed() && window.page == window.last_page;
}
/// 0 or 1 for the answer that was confirmed. -1 before that, and after the window has closed. [decomp: func_8009D864]
constexpr std::int8_t answer_of(const WindowsState& windows, int slot) {
    return is_open(windows, slot) ? windows.slots[slot].answer : std::int8_t{-1};
}
constexpr bool any_open(const WindowsState& windows, int first_slot, int last_slot) {
    for (int slot = first_slot; slot <= last_slot; ++slot) {
        if (is_open(windows, slot)) {
            return true;
        }
    }
    return false;
}
/// Whether showing `slot` would replace no other window.
bool has_channel(const WindowsState& windows, const GameData& data, int slot);

/// Once a frame: grows the boxes and types their text for `ticks` vertical blanks, turns pages, and takes answers.
void tick_windows(WindowsState& windows, const GameData& data, const SavedText& saved, const Input& input,
                  std::uint32_t ticks);

}  // namespace psx::world
