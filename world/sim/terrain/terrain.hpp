#pragma once

#include <cstdint>
#include <optional>

#include "world/data/position.hpp"
#include "world/sim/terrain/ground.hpp"
#include "world/sim/terrain/segment_cache.hpp"

namespace psx::world {

/// The squares within this distance of the view's center are drawn, and their objects are in range.
/// [decomp: func_800A1F10]
inline constexpr std::int32_t kDrawReach = 10239;
/// The segments within this distance of the view's center are kept loaded. There are at most 4 x 4. [inferred]
inline constexpr std::int32_t kLoadReach = 12287;

/// The squares of the segments that are kept loaded around the view's center.
constexpr SquareBox loaded_squares(const Position& center) {
    constexpr std::int32_t kSquaresAcross = 4;
    const auto in_whole_segments = [](std::int32_t squares) {
        return (squares + kSquaresAcross - 1) / kSquaresAcross * kSquaresAcross;
    };
    const SquareBox box = SquareBox::around(center, kLoadReach);
    const std::int32_t west = box.first.column % kSquaresAcross, north = box.first.row % kSquaresAcross;
    return {box.at(-west, -north), in_whole_segments(box.columns + west), in_whole_segments(box.rows + north)};
}

/// The ground at `point`, if the point is above or below the given triangle. `block` is that of the point's square.
/// The altitude comes from the triangle's plane [wiki]. A point on an edge counts as inside [ours].
std::optional<Ground> ground_on(const Block& block, std::size_t triangle, const Position& point);

/// Answers questions about the map, with the story's replacement segments in place. Only the triangles of a point's own
/// square count. A point may be anywhere, but a point outside the loaded segments costs the console a read from its CD.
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

    /// The first triangle at the point: among the recent ones, then in the file's order. [decomp: glyphAt]
    std::optional<Ground> ground_at(const Position& point, const RecentTriangles& recent = {}) const;
    /// The highest triangle at the point.
    std::optional<Ground> top_ground_at(const Position& point) const;
    /// The triangle whose floor is nearest to the point's altitude.
    std::optional<Ground> nearest_ground_at(const Position& point) const;

private:
    static std::optional<Ground> next_ground(const Block& mesh, std::size_t first, const Position& point);

    SegmentCache& cache_;
    std::uint16_t variants_;
};

}  // namespace psx::world
