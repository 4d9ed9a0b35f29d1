#pragma once

#include <algorithm>
#include <cstdint>

#include "world/data/save_data.hpp"
#include "world/sim/core/events.hpp"

namespace psx::world {

inline constexpr std::uint8_t kFullStack = 100;

/// Adds to the inventory, and reports what was gained as an event. The game compares the item's number as a signed
/// byte, so an item from 128 up always starts a new stack. The sum wraps at 256 before it is capped.
/// [decomp: addItemToInventory]
constexpr void give_item(SaveData& save, Events& events, std::uint8_t item, std::uint8_t count) {
    const auto find = [&](std::uint8_t wanted) {
        return std::find_if(save.items.begin(), save.items.end(),
                            [=](ItemStack stack) { return stack.item == wanted; });
    };
    auto stack = item <= INT8_MAX ? find(item) : save.items.end();
    stack = stack != save.items.end() ? stack : find(0);
    if (item == 0 || stack == save.items.end()) {
        return;
    }
    const std::uint8_t before = stack->item == item ? stack->count : 0;
    *stack = {item, std::min(static_cast<std::uint8_t>(before + count), kFullStack)};
    if (stack->count > before) {
        events.push_back({EventKind::kItem, item, static_cast<std::uint16_t>(stack->count - before)});
    }
}

/// How many of an item the party has, in all stacks together.
constexpr std::uint32_t count_of(const SaveData& save, std::uint8_t item) {
    std::uint32_t count = 0;
    for (const ItemStack& stack : save.items) {
        count += stack.item == item ? stack.count : 0;
    }
    return count;
}

}  // namespace psx::world
