#include "tools/mod/normals.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "tools/assets/meshes.hpp"

namespace psx::mod {
namespace {

using Direction = std::array<double, 3>;

double dot(const Direction& a, const Direction& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/// Straight up if `v` has no length.
Direction normalized(const Direction& v) {
    const double length = std::sqrt(dot(v, v));
    return length == 0 ? Direction{0, -1, 0} : Direction{v[0] / length, v[1] / length, v[2] / length};
}

Direction direction_of(const gte::ShortVector& v) { return normalized({1.0 * v.x, 1.0 * v.y, 1.0 * v.z}); }

/// Points to the side from which the corners run clockwise, and is as long as twice the triangle's area.
Direction face_normal(const world::Triangle& triangle, std::span<const gte::ShortVector> vertices) {
    const gte::Vector a = gte::widen(vertices[triangle.vertices[2]]) - gte::widen(vertices[triangle.vertices[0]]);
    const gte::Vector b = gte::widen(vertices[triangle.vertices[1]]) - gte::widen(vertices[triangle.vertices[0]]);
    return {1.0 * a.y * b.z - 1.0 * a.z * b.y, 1.0 * a.z * b.x - 1.0 * a.x * b.z, 1.0 * a.x * b.y - 1.0 * a.y * b.x};
}

/// 1 or -1. The way in which the real game's triangles wind has not been confirmed.
double front_side(const world::Segment& segment) {
    int votes = 0;
    for (const world::Block& block : segment.blocks) {
        for (const world::Triangle& triangle : block.triangles) {
            votes += dot(face_normal(triangle, block.vertices), direction_of(block.normals[triangle.normals[0]])) < 0
                         ? -1
                         : 1;
        }
    }
    return votes < 0 ? -1 : 1;
}

/// For each corner of each unlit triangle.
std::vector<Direction> smooth_normals(const writers::SegmentMesh& segment, const std::vector<TriangleId>& unlit,
                                      double side) {
    // Faces that meet at more than about 50 degrees keep a crease between them.
    constexpr double kCreaseCosine = 0.64;
    const auto point_at = [&segment](int block, std::uint8_t vertex) {
        const gte::Vector at = assets::block_origin(block) + gte::widen(segment.blocks[block].vertices[vertex]);
        return std::array{at.x, at.y, at.z};
    };
    std::map<std::array<std::int32_t, 3>, std::vector<Direction>> faces_at;
    for (int block = 0; block < world::kBlocksPerSegment; ++block) {
        for (const world::Triangle& triangle : segment.blocks[block].triangles) {
            for (const std::uint8_t vertex : triangle.vertices) {
                faces_at[point_at(block, vertex)].push_back(face_normal(triangle, segment.blocks[block].vertices));
            }
        }
    }
    std::vector<Direction> normals;
    for (const auto& [block, index] : unlit) {
        const world::Triangle& triangle = segment.blocks[block].triangles[index];
        const Direction own = normalized(face_normal(triangle, segment.blocks[block].vertices));
        for (const std::uint8_t vertex : triangle.vertices) {
            Direction sum{};
            for (const Direction& face : faces_at[point_at(block, vertex)]) {
                const double weight = dot(normalized(face), own) > kCreaseCosine ? side : 0;
                sum = {sum[0] + weight * face[0], sum[1] + weight * face[1], sum[2] + weight * face[2]};
            }
            normals.push_back(normalized(sum));
        }
    }
    return normals;
}

/// Adds the normal unless the block has one whose cosine with it is at least `least_cosine`, or has no room.
std::uint8_t normal_index(writers::BlockMesh& block, const Direction& wanted, double least_cosine) {
    const auto cosine = [&wanted](const gte::ShortVector& normal) { return dot(direction_of(normal), wanted); };
    const auto nearest = std::ranges::max_element(block.normals, {}, cosine);
    if (nearest != block.normals.end() && (cosine(*nearest) >= least_cosine || block.normals.size() == UINT8_MAX)) {
        return static_cast<std::uint8_t>(nearest - block.normals.begin());
    }
    const auto scaled = [&wanted](std::size_t axis) {
        return static_cast<std::int32_t>(std::lround(wanted[axis] * gte::kOne));
    };
    return block.normal(gte::narrow({scaled(0), scaled(1), scaled(2)}));
}

}  // namespace

writers::SegmentMesh with_normals(const writers::SegmentMesh& segment, const std::vector<TriangleId>& unlit,
                                  const world::Segment& original) {
    const std::vector<Direction> wanted = smooth_normals(segment, unlit, front_side(original));
    writers::SegmentMesh lit;
    // From normals that differ by 2 degrees at most, to no new normals at all.
    for (const double least_cosine : {0.9994, 0.996, 0.985, 0.94, 0.8, -2.0}) {
        lit = segment;
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            writers::BlockMesh& block = lit.blocks[unlit[i / 3].block];
            block.triangles[unlit[i / 3].index].normals[i % 3] = normal_index(block, wanted[i], least_cosine);
        }
        if (writers::packed_size(lit) <= world::kSegmentBytes) {
            break;
        }
    }
    return lit;
}

}  // namespace psx::mod
