#include "platform/fbdev/terminal_keys.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace psx::fbdev {
namespace {

namespace key = display::key;

constexpr char kControlC = 3, kEscapeByte = 27, kDelete = 127;
constexpr int kLatched = -1;
constexpr std::size_t kLongestSequence = 16;

/// What follows Escape, on the Linux console and in xterm.
constexpr auto kSequences = std::to_array<std::pair<std::string_view, display::Key>>({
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
    {"[5~", key::kPageUp},
    {"[6~", key::kPageDown},
});

bool is_whole(std::string_view sequence) {
    return sequence.size() >= kLongestSequence ||
           (sequence.size() > 2 && sequence != "\x1B[[" && sequence.back() >= '@');
}

}  // namespace

void TerminalKeys::poll(display::Keyboard& keyboard) {
    for (std::size_t code = 0; code < polls_left_.size(); ++code) {
        if (polls_left_[code] == 1) {
            keyboard.release(static_cast<display::Key>(code));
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
        if (byte == kEscapeByte) {
            type(key::kEscape, keyboard);
        }
    } else if (byte == kControlC) {
        keyboard.ask_to_quit();
    } else if (byte == kEscapeByte) {
        sequence_.assign(1, byte);
    } else if (!sequence_.empty()) {
        sequence_ += byte;
        if (is_whole(sequence_)) {
            const auto known = std::ranges::find(kSequences, std::string_view(sequence_).substr(1),
                                                 &decltype(kSequences)::value_type::first);
            if (known != kSequences.end()) {
                type(known->second, keyboard);
            }
            sequence_.clear();
        }
    } else if (const auto value = static_cast<std::uint8_t>(byte); value < 0x80) {
        take_character(byte == '\n' ? '\r' : byte == kDelete ? '\b' : value, keyboard);
    } else if (value >= 0xC0) {
        lead_byte_ = value < 0xE0 ? value : 0;
    } else if (lead_byte_ != 0) {
        take_character((std::exchange(lead_byte_, 0) & 0x1F) << 6 | (value & 0x3F), keyboard);
    }
}

void TerminalKeys::take_character(char32_t character, display::Keyboard& keyboard) {
    // In all three alphabets, a small letter comes this far after its capital.
    constexpr char32_t kToSmall = 0x20;
    const bool capital = (character >= U'A' && character <= U'Z') ||
                         (character >= U'\u0410' && character <= U'\u042F') ||
                         (character >= U'\u0391' && character <= U'\u03A9');
    if (const std::optional<display::Key> code = display::key_typing(capital ? character + kToSmall : character)) {
        type(*code, keyboard, !capital ? kHoldPolls : polls_left_[*code] == kLatched ? 1 : kLatched);
    }
}

void TerminalKeys::type(display::Key code, display::Keyboard& keyboard, int polls) {
    if (!muted_) {
        keyboard.release(code);  // So that a hotkey acts each time that it is typed.
        keyboard.press(code);
        polls_left_[code] = polls;
    }
}

}  // namespace psx::fbdev
