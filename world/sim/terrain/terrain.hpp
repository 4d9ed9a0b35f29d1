#pragma once

#include <cstdint>
#include <optional>

#include "world/data/position.hpp"
#include "world/sim/terrain/ground.hpp"
#include "world/sim/terrain/segment_cache.hpp"

namespace psx::world {

/// The squares within this of the view's center are drawn, and their objects are in range.
inline constexpr std::int32_t kDrawReach = 10239;
/// The segments within this of it are kept loaded: at most 4 x 4.
inline constexpr std::int32_t kLoadReach = 12287;

/// The ground of one triangle of the block of `point`'s square, if `point` is above or below it. Edges count as inside.
std::optional<Ground> ground_on(const Block& block, std::size_t triangle, const Position& point);

/// The map as the story has it. A point may be anywhere, but one outside the loaded segments costs the console a read
/// from its CD. Only the triangles of a point's own square count.
class Terrain {
public:
    Terrain(SegmentCache& cache, std::uint16_t variants) : cache_(cache), variants_(variants) {}

    const Segment& segment(Square square) const { return cache_.get(replace_segment(square.segment(), variants_)); }
    const Block& block(Square square) const { return segment(square).blocks[square.block()]; }

    /// Starts to read the segments around the view's center.
    void stream(const Position& center) const;

    /// Calls `each(const Ground&)` for every triangle at the point, in the file's order.
    template <class Each>
    void for_each_ground(const Position& point, Each&& each) const {
        const Block& mesh = block(point.square());
        for (auto found = next_ground(mesh, 0, point); found;
             found = next_ground(mesh, found->triangle.index + 1U, point)) {
            each(*found);
        }
    }

    /// The first triangle at the point: among the recent ones, then in the file's order.
    std::optional<Ground> ground_at(const Position& point, const RecentTriangles& recent = {}) const;
    std::optional<Ground> top_ground_at(const Position& point) const;
    /// The one whose floor is nearest to the point's altitude.
    std::optional<Ground> nearest_ground_at(const Position& point) const;

private:
    static std::optional<Ground> next_ground(const Block& mesh, std::size_t first, const Position& point);

    SegmentCache& cache_;
    std::uint16_t variants_;
};

}  // namespace psx::world
