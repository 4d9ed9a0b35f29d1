#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "world/data/position.hpp"
#include "world/data/save_data.hpp"

namespace psx::world {

/// The full map, while it is open.
struct MapState {
    /// Destinations past this many are never marked.
    static constexpr std::size_t kMostMarkers = 128;

    Square cursor;
    /// The entrance under the cursor, if it is a destination.
    std::uint8_t place = kNone;
    /// The question of flying there is open.
    bool asking = false;
    /// A bit for each destination that the story offers.
    std::array<std::uint32_t, kMostMarkers / 32> markers{};

    constexpr bool is_marked(std::size_t index) const {
        return index < kMostMarkers && (markers[index / 32] >> index % 32 & 1) != 0;
    }

    static constexpr void visit(auto& self, auto&& field) {
        field("cursor", self.cursor);
        field("place", self.place);
        field("asking", self.asking);
        field("markers", self.markers);
    }
};

}  // namespace psx::world
