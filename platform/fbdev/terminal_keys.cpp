#include "platform/fbdev/terminal_keys.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace psx::fbdev {
namespace {

namespace key = display::key;

constexpr char kControlC = 3, kDelete = 127;
constexpr int kLatched = -1;
constexpr std::size_t kLongestSequence = 16;

/// What follows Escape, on the Linux console and in xterm.
constexpr auto kSequences = std::to_array<std::pair<std::string_view, std::uint8_t>>({
    {"[A", key::kUp},
    {"[B", key::kDown},
    {"[C", key::kRight},
    {"[D", key::kLeft},
    {"OA", key::kUp},
    {"OB", key::kDown},
    {"OC", key::kRight},
    {"OD", key::kLeft},
    {"[[A", key::kF1},
    {"OP", key::kF1},
    {"[11~", key::kF1},
    {"[24~", key::kF12},
});

bool is_whole(std::string_view sequence) {
    return sequence.size() >= kLongestSequence ||
           (sequence.size() > 2 && sequence != "\x1B[[" && sequence.back() >= '@');
}

}  // namespace

void TerminalKeys::poll(display::Keyboard& keyboard) {
    for (std::size_t code = 0; code < polls_left_.size(); ++code) {
        if (polls_left_[code] == 1) {
            keyboard.release(static_cast<std::uint8_t>(code));
        }
        if (polls_left_[code] > 0) {
            --polls_left_[code];
        }
    }

    std::array<char, 256> bytes{};
    pollfd request{terminal_, POLLIN, 0};
    const ssize_t count = ::poll(&request, 1, 0) > 0 ? read(terminal_, bytes.data(), bytes.size()) : 0;
    for (ssize_t i = 0; i < count; ++i) {
        take_byte(bytes[i], keyboard);
    }
    if (count <= 0) {
        // The rest of a sequence would have come by now.
        if (sequence_.size() == 1) {
            type(key::kEscape, keyboard);
        }
        sequence_.clear();
    }
}

void TerminalKeys::take_byte(char byte, display::Keyboard& keyboard) {
    if (sequence_.size() == 1 && byte != '[' && byte != 'O') {
        // Escape twice, or Alt with a key.
        sequence_.clear();
        if (byte == key::kEscape) {
            type(key::kEscape, keyboard);
        }
    } else if (byte == kControlC) {
        keyboard.press(key::kEscape);
        keyboard.release(key::kEscape);
    } else if (byte == key::kEscape) {
        sequence_.assign(1, byte);
    } else if (!sequence_.empty()) {
        sequence_ += byte;
        if (is_whole(sequence_)) {
            const auto* known = std::ranges::find(kSequences, std::string_view(sequence_).substr(1),
                                                  &decltype(kSequences)::value_type::first);
            if (known != kSequences.end()) {
                type(known->second, keyboard);
            }
            sequence_.clear();
        }
    } else if (byte >= 'A' && byte <= 'Z') {
        const auto letter = static_cast<std::uint8_t>(byte - 'A' + 'a');
        type(letter, keyboard, polls_left_[letter] == kLatched ? 1 : kLatched);
    } else if (byte == '\n') {
        type(key::kEnter, keyboard);
    } else if (byte == kDelete) {
        type(key::kBackspace, keyboard);
    } else if (static_cast<std::uint8_t>(byte) < kDelete) {
        type(byte, keyboard);
    }
}

void TerminalKeys::type(std::uint8_t code, display::Keyboard& keyboard, int polls) {
    if (!muted_) {
        keyboard.release(code);  // So that a hotkey acts each time that it is typed.
        keyboard.press(code);
        polls_left_[code] = polls;
    }
}

}  // namespace psx::fbdev
