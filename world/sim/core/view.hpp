// The world has two sets of axes, and world/data/position.hpp holds the only conversion between them. A Position is a
// place on the map: x east, y south, and an altitude that is negative upward. A gte::Vector is a step, or a point that
// the GTE can take: x east, y down, z north. Subtracting two Positions gives a Vector, and adding a Vector to a
// Position gives a Position. Headings have 4096 to the turn, with 0 north and 1024 east.
#pragma once

#include <cstdint>

#include "world/data/position.hpp"

namespace psx::world {

inline constexpr std::int32_t kScreenWidth = 320, kScreenHeight = 224;

/// How this frame sees the world. Its vectors count from the north-west corner of `origin`, the square on which
/// the player began the frame.
struct View {
    Square origin;
    gte::Matrix rotation;
    gte::Vector translation;
    gte::Vector eye;
    /// The middle of the terrain that is drawn.
    Position center;

    constexpr gte::Vector to_local(const Position& position) const { return position - origin.corner(); }
    constexpr Position to_map(const gte::Vector& local) const { return origin.corner() + local; }

    static constexpr void visit(auto& self, auto&& field) {
        field("origin", self.origin);
        field("rotation", self.rotation);
        field("translation", self.translation);
        field("eye", self.eye);
        field("centre", self.center);
    }
};

}  // namespace psx::world
