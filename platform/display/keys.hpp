// Keys by their position on the keyboard, which is the same whatever the layout prints on them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace psx::display {

/// A key's usage number in USB's keyboard page. SDL's scancodes are the same numbers.
using Key = std::uint8_t;

namespace key {
inline constexpr Key kA = 4, kOne = 30, kEnter = 40, kEscape = 41, kBackspace = 42, kTab = 43, kSpace = 44, kF1 = 58,
                     kF12 = 69, kPageUp = 75, kPageDown = 78, kRight = 79, kLeft = 80, kDown = 81, kUp = 82,
                     kPadEnter = 88, kLeftCtrl = 224;

/// The key that has this lower-case letter on a US keyboard.
constexpr Key letter(char on_us_keyboard) { return static_cast<Key>(kA + on_us_keyboard - 'a'); }
}  // namespace key

/// What the key is called on a US keyboard, such as "W" or "PageUp". Empty for a key that cannot be bound.
std::string_view key_name(Key key);
/// The reverse, in any letter case. A punctuation key may also be given as its character.
std::optional<Key> key_named(std::string_view name);
std::vector<std::string> key_names();

/// The key that types a character without Shift on a US keyboard, or a letter on a Russian or Greek keyboard.
std::optional<Key> key_typing(char32_t character);

}  // namespace psx::display
