#include "platform/display/keys.hpp"

#include <array>

#include "platform/files/words.hpp"

namespace psx::display {
namespace {

// clang-format off
/// From key::kA on.
constexpr auto kKeyNames = std::to_array<std::string_view>({
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W",
    "X", "Y", "Z", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "Enter", "Esc", "Backspace", "Tab", "Space",
    "Minus", "Equals", "LeftBracket", "RightBracket", "Backslash", "", "Semicolon", "Apostrophe", "Grave", "Comma",
    "Period", "Slash", "CapsLock", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete", "End", "PageDown", "Right", "Left",
    "Down", "Up", "NumLock", "KeypadDivide", "KeypadMultiply", "KeypadMinus", "KeypadPlus", "KeypadEnter", "Keypad1",
    "Keypad2", "Keypad3", "Keypad4", "Keypad5", "Keypad6", "Keypad7", "Keypad8", "Keypad9", "Keypad0", "KeypadPeriod"});
/// From key::kLeftCtrl on.
constexpr auto kModifierNames = std::to_array<std::string_view>({
    "LeftCtrl", "LeftShift", "LeftAlt", "", "RightCtrl", "RightShift", "RightAlt"});
// clang-format on

/// What the keys from key::kA on type, in three layouts. The second backslash is a key that US keyboards lack.
constexpr std::array<std::u32string_view, 3> kTypedCharacters = {
    U"abcdefghijklmnopqrstuvwxyz1234567890\r\x1B\b\t -=[]\\\\;'`,./", U"фисвуапршолдьтщзйкыегмцчня",
    U"αβψδεφγηιξκλμνοπ;ρστθωςχυζ"};

}  // namespace

std::string_view key_name(Key key) {
    if (key >= key::kA && key < key::kA + std::ssize(kKeyNames)) {
        return kKeyNames[key - key::kA];
    }
    const bool modifier = key >= key::kLeftCtrl && key < key::kLeftCtrl + std::ssize(kModifierNames);
    return modifier ? kModifierNames[key - key::kLeftCtrl] : "";
}

std::optional<Key> key_named(std::string_view name) {
    std::string wanted = files::lower_case(name);
    if (wanted.size() == 1) {
        return key_typing(static_cast<unsigned char>(wanted[0]));
    }
    std::erase_if(wanted, [](char c) { return c == ' ' || c == '-' || c == '_'; });
    wanted = wanted == "escape" ? "esc" : wanted == "return" ? "enter" : wanted;
    for (int key = 0; key < 256 && !wanted.empty(); ++key) {
        if (files::lower_case(key_name(static_cast<Key>(key))) == wanted) {
            return static_cast<Key>(key);
        }
    }
    return std::nullopt;
}

std::vector<std::string> key_names() {
    std::vector<std::string> names;
    for (int key = 0; key < 256; ++key) {
        if (const std::string_view name = key_name(static_cast<Key>(key)); !name.empty()) {
            names.emplace_back(name);
        }
    }
    return names;
}

std::optional<Key> key_typing(char32_t character) {
    for (const std::u32string_view layout : kTypedCharacters) {
        if (const std::size_t index = layout.find(character); index != std::u32string_view::npos) {
            return static_cast<Key>(key::kA + index);
        }
    }
    return std::nullopt;
}

}  // namespace psx::display
