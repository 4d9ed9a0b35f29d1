// The keys of `play` in words, as they are bound and as the player's keyboard labels them.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "platform/display/display.hpp"

namespace psx::cli {

struct HelpLine {
    std::string keys;
    std::string_view meaning;
};

struct KeyHelp {
    KeyHelp(const display::KeyBindings& bindings, const display::Display& display);

    std::vector<HelpLine> lines;
    /// The first key of each button of the pad, by the button's bit. Empty for a button that has no key.
    std::array<std::string, 16> button_keys;
    std::string next_page_key, teleport_key, select_key;
};

}  // namespace psx::cli
