#include "world/draw/player_cover.hpp"

#include <algorithm>
#include <array>

namespace psx::world {
namespace {

/// Beyond this distance from the player, the line to the camera passes over any tree of ordinary height.
constexpr std::int32_t kSightLineLength = 2048;

/// The line from the player's chest to the camera, in the coordinates of one block.
struct SightLine {
    gte::Vector start;
    /// The line's change for each 4096 units that it runs over level ground.
    gte::Vector step;

    std::int32_t aside(const gte::ShortVector& point) const {
        return ((point.x - start.x) * step.z - (point.z - start.z) * step.x) >> 12;
    }
    std::int32_t along(const gte::ShortVector& point) const {
        return ((point.x - start.x) * step.x + (point.z - start.z) * step.z) >> 12;
    }
};

/// How far along the line it passes through the triangle, or 0 if it does not.
std::int32_t crossing_distance(const SightLine& line, const Block& block, const Triangle& triangle) {
    std::array<std::int32_t, 3> aside{};
    for (std::size_t i = 0; i < aside.size(); ++i) {
        aside[i] = line.aside(block.vertices[triangle.vertices[i]]);
    }
    // Seen from above, the line crosses two of the edges or none. It passes through the triangle if it runs over one of
    // those edges and under the other.
    std::int32_t edges_above = 0, distance = 0;
    for (std::size_t i = 0; i < aside.size(); ++i) {
        const std::size_t next = i == 2 ? 0 : i + 1;
        if ((aside[i] < 0) == (aside[next] < 0)) {
            continue;
        }
        const gte::ShortVector &from = block.vertices[triangle.vertices[i]],
                               &to = block.vertices[triangle.vertices[next]];
        const std::int32_t part = 256 * aside[i] / (aside[i] - aside[next]);
        distance = line.along(from) + ((line.along(to) - line.along(from)) * part >> 8);
        if (distance <= 0 || distance > kSightLineLength) {
            return 0;
        }
        edges_above += from.y + ((to.y - from.y) * part >> 8) < line.start.y + (line.step.y * distance >> 12) ? 1 : 0;
    }
    return edges_above == 1 ? distance : 0;
}

}  // namespace

std::int32_t distance_to_cover(const Terrain& terrain, const View& view, const Position& player) {
    constexpr std::int32_t kChestHeight = 150;
    // A tree can reach this far out of its own block.
    constexpr std::int32_t kOverhang = 256;
    const Position chest = player + gte::Vector{0, -kChestHeight, 0};
    const gte::Vector to_eye = view.to_map(view.eye) - chest;
    const std::int32_t run = length(level(to_eye));
    if (run < kSightLineLength || magnitude(to_eye.y) > 2 * run) {
        return 0;
    }
    const gte::Vector step = {to_eye.x * gte::kOne / run, to_eye.y * gte::kOne / run, to_eye.z * gte::kOne / run};
    const gte::Vector half = {step.x * kSightLineLength >> 13, 0, step.z * kSightLineLength >> 13};
    const gte::Vector reach = {magnitude(half.x) + kOverhang, 0, -magnitude(half.z) - kOverhang};
    const Square first = (chest + half + -reach).square(), last = (chest + half + reach).square();

    std::int32_t furthest = 0;
    for (std::int32_t row = 0; row <= last.rows_from(first); ++row) {
        for (std::int32_t column = 0; column <= last.columns_from(first); ++column) {
            const Square square = Square::at(first.column + column, first.row + row);
            const Block& block = terrain.block(square);
            const SightLine line = {chest - square.corner(), step};
            for (const Triangle& triangle : block.triangles) {
                if (triangle.ground == ground::kInaccessible && triangle.walk_mask == walk::kGarden) {
                    furthest = std::max(furthest, crossing_distance(line, block, triangle));
                }
            }
        }
    }
    return furthest;
}

}  // namespace psx::world
