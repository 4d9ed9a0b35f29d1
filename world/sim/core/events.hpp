#pragma once

#include <array>
#include <cstdint>

#include "world/data/fixed_list.hpp"

namespace psx::world {

enum class EventKind : std::uint8_t {
    kField,   ///< value: the entrance
    kBattle,  ///< value: the scene
    kMenu,
    kSoftReset,
    kMusic,  ///< value: N of the file musicN
    kItem,   ///< value: the item; count: how many were gained
    kSpell,  ///< value: the spell; count: how many were drawn
    kSave,   ///< the menu's placeholder screen has saved; State::director.checkpoint.save is what to keep
};

constexpr const char* name_of(EventKind kind) {
    constexpr std::array kNames = {"field", "battle", "menu", "reset", "music", "item", "spell", "save"};
    static_assert(kNames.size() == static_cast<std::size_t>(EventKind::kSave) + 1);
    return kNames[static_cast<std::size_t>(kind)];
}

/// Something for the host to act on, or to ignore.
struct Event {
    EventKind kind = EventKind::kField;
    std::uint16_t value = 0;
    std::uint16_t count = 0;
    constexpr bool operator==(const Event&) const = default;
};

using Events = FixedList<Event, 32>;

}  // namespace psx::world
