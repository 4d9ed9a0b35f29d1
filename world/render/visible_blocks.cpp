#include <psxworld/world/render/visible_blocks.hpp>

#include <psxworld/gte/matrix.hpp>
#include <psxworld/world/terrain/terrain.hpp>

namespace psx::world {
namespace {

/// How far a block's geometry may stick out of its square, or lie below the sea, and still never be culled in view.
constexpr std::int32_t kOverhang = 128;

/// A measure of view space that is linear over the map: its value at one square's middle, and its steps from there.
struct Gauge {
    std::int32_t first = 0, per_column = 0, per_row = 0;
    /// The most that it changes between a square's middle and its edges.
    std::int32_t spread = 0;

    std::int32_t at(std::int32_t column, std::int32_t row) const { return first + column * per_column + row * per_row; }
};

}  // namespace

void VisibleBlocks::add(const VisibleBlock& block) {
    if (size_ == blocks_.size()) {
        if (blocks_.back().depth <= block.depth) {
            return;
        }
        --size_;
    }
    std::size_t at = size_++;
    for (; at > 0 && blocks_[at - 1].depth > block.depth; --at) {
        blocks_[at] = blocks_[at - 1];
    }
    blocks_[at] = block;
}

VisibleBlocks visible_blocks(const View& view, const Projection& projection) {
    const SquareBox box = SquareBox::around(view.centre, kLoadReach);
    const gte::Vector corner = view.to_local(box.first.corner());
    const gte::Vector middle =
        projection.to_view(gte::narrow(corner + gte::Vector{kSquareSize / 2, 0, -kSquareSize / 2}));
    const gte::Vector east = gte::apply_matrix(projection.rotation(), {kSquareSize, 0, 0});
    const gte::Vector south = gte::apply_matrix(projection.rotation(), {0, 0, -kSquareSize});
    const auto gauge = [&](const gte::Vector& normal) {
        const auto along = [&normal](const gte::Vector& v) { return v.x * normal.x + v.y * normal.y + v.z * normal.z; };
        const std::int32_t overhang = kOverhang * (magnitude(normal.x) + magnitude(normal.y) + magnitude(normal.z));
        return Gauge{along(middle), along(east), along(south),
                     (magnitude(along(east)) + magnitude(along(south))) / 2 + overhang};
    };
    const std::int32_t distance = projection.distance();
    const Gauge depth = gauge({0, 0, 1});
    const Gauge left = gauge({distance, 0, kScreenWidth / 2});
    const Gauge right = gauge({-distance, 0, kScreenWidth / 2});
    const Gauge top = gauge({0, distance, kScreenHeight / 2});

    // Seen from above, a higher point is nearer, farther out and farther up, so sea level decides. From below it is
    // deeper, and the tests allow for the highest land.
    constexpr std::int32_t kHighestLand = 4096, kDeepestDrop = 4096;
    const std::int32_t deeper = std::max<std::int32_t>(-projection.rotation().rows[2][1], 0) * kHighestLand >> 12;
    const std::int32_t wider = deeper * kScreenWidth / 2;

    VisibleBlocks blocks;
    for (std::int32_t row = 0; row < box.rows; ++row) {
        for (std::int32_t column = 0; column < box.columns; ++column) {
            if (left.at(column, row) + left.spread + wider < 0 || right.at(column, row) + right.spread + wider < 0) {
                continue;
            }
            const std::int32_t deep = depth.at(column, row);
            const bool bends = deep + depth.spread + deeper + 2 * kOverhang > projection.bend_start();
            if (deep + depth.spread + deeper < projection.near_edge() || deep - depth.spread > projection.far_edge() ||
                top.at(column, row) + top.spread + (bends ? kDeepestDrop * distance : 0) < 0) {
                continue;
            }
            blocks.add({gte::narrow(corner + gte::Vector{column * kSquareSize, 0, -row * kSquareSize}), deep,
                        box.at(column, row), bends});
        }
    }
    return blocks;
}

}  // namespace psx::world
