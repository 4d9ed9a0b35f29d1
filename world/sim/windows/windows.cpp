#include "world/sim/windows/windows.hpp"

#include <algorithm>

#include "world/sim/windows/wording.hpp"

namespace psx::world {
namespace {

bool share_channel(const GameData& data, int slot, int other) {
    const auto& layouts = data.tuning.windows.layouts;
    return slot != other && layouts[slot].channel == layouts[other].channel;
}

void start_page(Window& window, std::uint8_t page) {
    window.page = page;
    window.progress = 0;
    window.duration = Window::kUnmeasured;
}

/// How long a page takes to type depends on the save's names and message speed, which only the tick is given.
void measure_page(Window& window, const GameData& data, const SavedText& saved) {
    const Wording wording(data, window.message, window.question, saved);
    window.last_page = wording.last_page();
    window.duration = static_cast<std::uint16_t>(std::min<std::uint32_t>(
        ticks_to_type(wording.page(window.page), typing_speed(data, saved)), Window::kUnmeasured - 1));
}

void open_window(WindowsState& windows, const GameData& data, int slot, Message message, bool question) {
    for (int other = 0; other < kWindowSlots; ++other) {
        if (share_channel(data, slot, other)) {
            windows.slots[other] = {};
        }
    }
    // A box that is already on the screen keeps its size, and only its text starts again.
    Window& window = windows.slots[slot];
    window = {.open = true, .size = window.size, .message = message, .question = question};
    start_page(window, 0);
}

/// Turns a page, or moves the cursor and takes the answer. [klavierworks]
void take_input(Window& window, const Input& input) {
    const bool confirmed = input.pressed(button::kCross | button::kSquare);
    if (window.page != window.last_page) {
        if (confirmed) {
            start_page(window, window.page + 1);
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
    // The game keeps a slot's text number in a signed byte, so it never recognizes a number from 128 up.
    // [decomp: func_8009B358]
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

void tick_windows(WindowsState& windows, const GameData& data, const SavedText& saved, const Input& input,
                  std::uint32_t ticks) {
    for (Window& window : windows.slots) {
        if (window.open && window.duration == Window::kUnmeasured) {
            measure_page(window, data, saved);
        }
        if (window.page_printed()) {
            take_input(window, input);
        } else if (window.open || window.size != 0) {
            tick(window, ticks);
        }
    }
}

}  // namespace psx::world
