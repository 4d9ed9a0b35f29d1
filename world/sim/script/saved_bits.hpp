// The 64 bits of the save that scripts set and test. [decomp: func_800B85DC]
#pragma once

#include <cstddef>
#include <cstdint>

#include "world/data/save_data.hpp"

namespace psx::world {

/// The game takes a bit's number as a signed byte. It picks the second word if the number is above 31, and the bit by
/// the number's low five bits. So every number from 0 to 255 names one of the 64.
constexpr std::size_t saved_bit_index(std::uint8_t number) {
    return (static_cast<std::int8_t>(number) > 31 ? 32 : 0) + (number & 31);
}

constexpr bool saved_bit(const WorldBlock& block, std::uint8_t number) {
    const std::size_t index = saved_bit_index(number);
    return (block.bits[index / 8] >> index % 8 & 1) != 0;
}

constexpr void set_saved_bit(WorldBlock& block, std::uint8_t number, bool value) {
    const std::size_t index = saved_bit_index(number);
    std::uint8_t& byte = block.bits[index / 8];
    byte = static_cast<std::uint8_t>((byte & ~(1 << index % 8)) | (value ? 1 : 0) << index % 8);
}

}  // namespace psx::world
