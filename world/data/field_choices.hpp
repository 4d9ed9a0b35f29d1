// Our own use of wmset section 14, which the game leaves unused: the choices on the placeholder screen that stands in
// for each field. With them a world that has no fields can still advance its story, lend a mount or start a ride.
// [ours]
#pragma once

#include <cstdint>
#include <span>

#include "world/data/bytes.hpp"

namespace psx::world {

/// The section is these two words, the records, and four zero bytes.
inline constexpr std::uint32_t kFieldChoicesTag = 0x43465750;  // "PWFC"
inline constexpr std::uint32_t kFieldChoicesVersion = 1;

/// One line of a placeholder screen. The screen shows the first 6 lines that apply, and choosing a line leaves the
/// field.
struct FieldChoice {
    static constexpr std::uint8_t kUnset = 0xFF;

    std::uint8_t entrance = 0;
    /// The line's words, as the number of a string of section 13.
    std::uint8_t text = kUnset;
    /// The line applies while story_from <= story < story_below, and the party can pay.
    std::uint16_t story_from = 0, story_below = 0xFFFF;
    /// Choosing the line raises the story progress to this value.
    std::uint16_t story = 0;
    /// Negative for a price.
    std::int32_t gil = 0;
    std::uint8_t item = 0, count = 0;
    /// The new value of SaveData::stage.
    std::uint8_t stage = kUnset;
    /// As in Start. With no landing point, the party comes out where it went in.
    std::uint8_t landing = kUnset, vehicle = kUnset, destination = kUnset;
    std::uint16_t reserved = 0;
};
static_assert(sizeof(FieldChoice) == 20);

/// Empty if the section holds something else.
inline std::span<const FieldChoice> field_choices(Bytes section) {
    const bool ours = read_u32(section, 0) == kFieldChoicesTag && read_u32(section, 4) == kFieldChoicesVersion;
    return ours ? records<FieldChoice>(tail(section, 8)) : std::span<const FieldChoice>();
}

}  // namespace psx::world
