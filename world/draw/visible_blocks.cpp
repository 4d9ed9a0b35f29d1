#include "world/draw/visible_blocks.hpp"

#include <psxworld/gte/matrix.hpp>
#include "world/sim/terrain/terrain.hpp"

namespace psx::world {
namespace {

/// How far a block's geometry may stick out of its square, or lie below the sea, and still never be culled in view.
constexpr std::int32_t kOverhang = 128;

/// A distance in view space that changes linearly over the map: its value at the middle of the box's first square, and
/// its change from one column or row to the next.
struct LinearMeasure {
    std::int32_t first = 0, per_column = 0, per_row = 0;
    /// The most that the value changes between a square's middle and its edges.
    std::int32_t spread = 0;

    std::int32_t at(std::int32_t column, std::int32_t row) const { return first + column * per_column + row * per_row; }
};

/// Squares in order of depth. Each is packed in one word, because moving entries is most of what sorting costs the
/// console.
class SortedSquares {
public:
    struct Entry {
        std::int32_t column, row;
        bool bends;
    };

    void add(std::int32_t depth, const Entry& entry) {
        const std::int32_t key = depth << 9 | entry.row << 5 | entry.column << 1 | int{entry.bends};
        std::size_t at = size_++;
        for (; at > 0 && keys_[at - 1] > key; --at) {
            keys_[at] = keys_[at - 1];
        }
        keys_[at] = key;
    }

    std::size_t size() const { return size_; }
    Entry operator[](std::size_t i) const { return {keys_[i] >> 1 & 15, keys_[i] >> 5 & 15, (keys_[i] & 1) != 0}; }

private:
    static constexpr std::size_t kSide = 2 * kLoadReach / kSquareSize + 2;
    static_assert(kSide <= 16);

    std::array<std::int32_t, kSide * kSide> keys_;
    std::size_t size_ = 0;
};

}  // namespace

VisibleBlocks visible_blocks(const View& view, const Projection& projection) {
    const SquareBox box = SquareBox::around(view.center, kLoadReach);
    const gte::Vector corner = view.to_local(box.first.corner());
    const gte::Vector middle =
        projection.to_view(gte::narrow(corner + gte::Vector{kSquareSize / 2, 0, -kSquareSize / 2}));
    const gte::Vector east = gte::apply_matrix(projection.rotation(), {kSquareSize, 0, 0});
    const gte::Vector south = gte::apply_matrix(projection.rotation(), {0, 0, -kSquareSize});
    const auto measure_along = [&](const gte::Vector& normal) {
        const auto along = [&normal](const gte::Vector& v) { return v.x * normal.x + v.y * normal.y + v.z * normal.z; };
        const std::int32_t overhang = kOverhang * (magnitude(normal.x) + magnitude(normal.y) + magnitude(normal.z));
        return LinearMeasure{along(middle), along(east), along(south),
                             (magnitude(along(east)) + magnitude(along(south))) / 2 + overhang};
    };
    const std::int32_t distance = projection.distance();
    const LinearMeasure depth = measure_along({0, 0, 1});
    const LinearMeasure left = measure_along({distance, 0, kScreenWidth / 2});
    const LinearMeasure right = measure_along({-distance, 0, kScreenWidth / 2});
    const LinearMeasure top = measure_along({0, distance, kScreenHeight / 2});

    // When the camera looks down, raising a point makes it nearer and moves it away from the screen's middle, so
    // testing sea level is enough. When the camera looks up, raising a point makes it deeper, so the tests allow for
    // the highest land.
    constexpr std::int32_t kHighestLand = 4096, kDeepestDrop = 4096;
    const std::int32_t deeper = std::max<std::int32_t>(-projection.rotation().rows[2][1], 0) * kHighestLand >> 12;
    const std::int32_t wider = deeper * kScreenWidth / 2;

    // Walking the box away from the eye leaves little for the sort to do.
    SortedSquares sorted;
    for (std::int32_t i = 0; i < box.rows; ++i) {
        const std::int32_t row = depth.per_row >= 0 ? i : box.rows - 1 - i;
        for (std::int32_t j = 0; j < box.columns; ++j) {
            const std::int32_t column = depth.per_column >= 0 ? j : box.columns - 1 - j;
            if (left.at(column, row) + left.spread + wider < 0 || right.at(column, row) + right.spread + wider < 0) {
                continue;
            }
            const std::int32_t deep = depth.at(column, row);
            const bool bends = deep + depth.spread + deeper + 2 * kOverhang > projection.bend().start();
            if (deep + depth.spread + deeper < projection.near_edge() ||
                deep - depth.spread > projection.bend().far_edge ||
                top.at(column, row) + top.spread + (bends ? kDeepestDrop * distance : 0) < 0) {
                continue;
            }
            sorted.add(deep, {column, row, bends});
        }
    }

    const LinearMeasure bottom = measure_along({0, -distance, kScreenHeight / 2 + 1});
    const auto& turn = projection.rotation().rows;
    const std::int32_t per_height = ((distance * turn[1][1] - (kScreenHeight / 2 + 1) * turn[2][1]) >> 12) + 1;
    VisibleBlocks blocks;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const auto [column, row, bends] = sorted[i];
        const std::int32_t below = -bottom.at(column, row) - bottom.spread;
        const std::int32_t floor =
            below > 0 && per_height > 0 ? std::max<std::int32_t>(-below / per_height, INT16_MIN) : INT16_MAX;
        blocks.push_back({box.at(column, row), static_cast<std::int16_t>(floor), bends});
    }
    return blocks;
}

}  // namespace psx::world
