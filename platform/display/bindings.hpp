// Which keys do what. A key file (platform/runtime/key_file.hpp) changes the defaults.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "platform/display/keys.hpp"

namespace psx::display {

/// What is asked of the program, rather than of the pad.
enum class Hotkey : std::uint8_t {
    kNone,
    kQuit,
    kHelp,
    kScreenshot,
    kSave,
    kPause,
    kStep,
    kRewind,  ///< acts while it is held, as Controls::rewinding
    kNextView,
    kNextPage,
    kPreviousPage,
    kInspector,
    kTeleport,
};

/// An action is a button of the pad or a hotkey.
struct Binding {
    /// Its name in a key file.
    std::string_view action;
    std::uint16_t button = 0;
    Hotkey hotkey = Hotkey::kNone;
    /// The first is the key that the help shows.
    std::vector<Key> keys;
};

/// Every action, once.
using KeyBindings = std::vector<Binding>;

KeyBindings default_bindings();

}  // namespace psx::display
