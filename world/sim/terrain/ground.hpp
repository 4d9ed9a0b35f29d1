#pragma once

#include <array>
#include <cstdint>

#include "world/data/position.hpp"
#include "world/data/wmx.hpp"

namespace psx::world {

struct TriangleId {
    Square square;
    std::uint8_t index = 0;  ///< in the square's block

    constexpr bool operator==(const TriangleId&) const = default;
    static constexpr void visit(auto& self, auto&& field) {
        field("square", self.square);
        field("index", self.index);
    }
};

/// The terrain at one point.
struct Ground {
    TriangleId triangle;
    std::uint8_t type = ground::kInaccessible;
    std::uint8_t flags = 0;
    std::uint8_t walk_mask = 0;
    std::int32_t altitude = 0;

    constexpr bool is_forest() const { return ground::is_forest(type); }
    constexpr bool is_trigger() const { return (flags & surface::kTrigger) != 0; }
    /// The altitude at which a walker stands. A forest's mesh is its canopy, so the floor is lower.
    /// [decomp: func_800A3C9C]
    constexpr std::int32_t floor() const { return altitude + (is_forest() ? ground::kCanopyHeight : 0); }

    static constexpr void visit(auto& self, auto&& field) {
        field("triangle", self.triangle);
        field("type", self.type);
        field("flags", self.flags);
        field("walk_mask", self.walk_mask);
        field("altitude", self.altitude);
    }
};

/// The triangles that the player's probes chose last, newest first. They are tried before any other, which
/// keeps a walker on a bridge or under it, so they are part of the state. [decomp: func_800A2920]
struct RecentTriangles {
    std::array<TriangleId, 12> triangles{};
    std::uint8_t count = 0;

    constexpr void add(TriangleId triangle) {
        std::copy_backward(triangles.begin(), triangles.end() - 1, triangles.end());
        triangles[0] = triangle;
        count = static_cast<std::uint8_t>(std::min<std::size_t>(count + 1U, triangles.size()));
    }

    static constexpr void visit(auto& self, auto&& field) {
        field("triangles", self.triangles);
        field("count", self.count);
    }
};

}  // namespace psx::world
