#include "world/sim/windows/windows.hpp"

#include <algorithm>

#include "world/sim/windows/wording.hpp"

namespace psx::world {
namespace {

bool share_channel(const GameData& data, int slot, int other) {
    const auto& layouts = data.tuning.windows.layouts;
    return slot != other && layouts[slot].channel == layouts[other].channel;
}

void start_page(Window& window, const GameData& data, std::uint8_t page) {
    const Wording wording(data, window.message, window.question);
    std::uint32_t duration = 0;
    for (const Symbol symbol : wording.page(page)) {
        duration += symbol.ticks(data.tuning.windows.ticks_per_glyph);
    }
    window.page = page;
    window.last_page = wording.last_page();
    window.progress = 0;
    window.duration = static_cast<std::uint16_t>(std::min<std::uint32_t>(duration, UINT16_MAX));
}

void open_window(WindowsState& windows, const GameData& data, int slot, Message message, bool question) {
    for (int other = 0; other < kWindowSlots; ++other) {
        if (share_channel(data, slot, other)) {
            windows.slots[other] = {};
        }
    }
    // A box that is up stays up for its new words.
    Window& window = windows.slots[slot];
    window = {.open = true, .size = window.size, .message = message, .question = question};
    start_page(window, data, 0);
}

void take_input(Window& window, const GameData& data, const Input& input) {
    const bool confirmed = input.pressed(button::kCross | button::kSquare);
    if (window.page != window.last_page) {
        if (confirmed) {
            start_page(window, data, window.page + 1);
        }
    } else if (window.question && window.answer < 0) {
        if (input.pressed(button::kUp | button::kDown)) {
            window.cursor ^= 1;
        }
        if (input.pressed(button::kTriangle)) {
            window.cursor = 1;
        }
        window.answer = confirmed ? window.cursor : window.answer;
    }
}

void tick(Window& window, std::uint32_t ticks) {
    if (!window.open) {
        window.size = static_cast<std::uint8_t>(window.size - std::min<std::uint32_t>(window.size, ticks));
        window = window.size == 0 ? Window() : window;
        return;
    }
    const std::uint32_t growth = std::min<std::uint32_t>(Window::kFullSize - window.size, ticks);
    window.size = static_cast<std::uint8_t>(window.size + growth);
    window.progress =
        static_cast<std::uint16_t>(std::min<std::uint32_t>(window.progress + ticks - growth, window.duration));
}

}  // namespace

void show_window(WindowsState& windows, const GameData& data, int slot, Message message) {
    // The game keeps a slot's text number in a signed byte, so it never recognizes one from 128 up.
    const bool recognized = message.kind != Message::Kind::kText || message.id <= INT8_MAX;
    if (!is_open(windows, slot) || windows.slots[slot].message != message || !recognized) {
        open_window(windows, data, slot, message, false);
    }
}

void ask_window(WindowsState& windows, const GameData& data, int slot, Message message) {
    open_window(windows, data, slot, message, true);
}

bool has_channel(const WindowsState& windows, const GameData& data, int slot) {
    for (int other = 0; other < kWindowSlots; ++other) {
        if (is_open(windows, other) && share_channel(data, slot, other)) {
            return false;
        }
    }
    return true;
}

void tick_windows(WindowsState& windows, const GameData& data, const Input& input, std::uint32_t ticks) {
    for (Window& window : windows.slots) {
        if (window.page_printed()) {
            take_input(window, data, input);
        } else if (window.open || window.size != 0) {
            tick(window, ticks);
        }
    }
}

}  // namespace psx::world
