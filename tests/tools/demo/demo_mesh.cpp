#include "tests/tools/demo/demo_mesh.hpp"

#include <stdexcept>

#include "platform/files/file_io.hpp"
#include "tools/demo/demo.hpp"

namespace psx::test {
namespace {

struct ThrowingReporter final : world::Reporter {
    void report(const world::Diagnostic& diagnostic) override { throw std::runtime_error(diagnostic.cause); }
};

const world::Block& block_of(world::Square square) {
    static const auto wmx = files::read_file(demo::cached_world() / demo::path_of(world::GameFile::kWmx), 64 << 20);
    static const std::vector<world::Segment> segments = [] {
        std::vector<world::Segment> all(world::kMapSegments);
        ThrowingReporter reporter;
        for (std::size_t i = 0; i < all.size(); ++i) {
            world::read_segment(world::Bytes(wmx).subspan(i * world::kSegmentBytes, world::kSegmentBytes), all[i],
                                {reporter, world::GameFile::kWmx});
        }
        return all;
    }();
    return segments[square.segment()].blocks[square.block()];
}

/// The line passes through the triangle if its ends lie on opposite sides of the triangle's plane, and it passes all
/// three edges on the same side.
bool crosses(const Vector3& from, const Vector3& to, const std::array<Vector3, 3>& corners) {
    const Vector3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (dot(normal, from - corners[0]) * dot(normal, to - corners[0]) >= 0) {
        return false;
    }
    int on_the_left = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        on_the_left += dot(to - from, cross(corners[i] - from, corners[(i + 1) % 3] - from)) > 0 ? 1 : 0;
    }
    return on_the_left == 0 || on_the_left == 3;
}

Vector3 in_space(const world::Position& origin, const gte::Vector& offset) {
    return {static_cast<double>(origin.x + offset.x), static_cast<double>(origin.y - offset.z),
            static_cast<double>(-origin.altitude - offset.y)};
}

}  // namespace

const game::Game& demo_world() {
    static const game::Game game({.path = demo::cached_world()});
    return game;
}

std::vector<MeshTriangle> triangles_of(world::Square square) {
    const world::Block& block = block_of(square);
    std::vector<MeshTriangle> triangles;
    triangles.reserve(block.triangles.size());
    for (const world::Triangle& record : block.triangles) {
        const auto corner = [&](std::size_t i) {
            return in_space(square.corner(), gte::widen(block.vertices[record.vertices[i]]));
        };
        triangles.push_back({record, {corner(0), corner(1), corner(2)}});
    }
    return triangles;
}

bool terrain_lies_between(const world::Position& from, const world::Position& to) {
    const gte::Vector line = to - from;
    const world::SquareBox box =
        world::SquareBox::around(from + gte::Vector{line.x / 2, 0, line.z / 2}, 3 * world::kSquareSize);
    for (int i = 0; i < box.columns * box.rows; ++i) {
        const world::Square square = box.at(i % box.columns, i / box.columns);
        // Measured from the square, so that a line across the map's seam works too.
        const gte::Vector start = from - square.corner();
        const Vector3 a = in_space(square.corner(), start);
        const Vector3 b = in_space(square.corner(), start + line);
        for (const MeshTriangle& triangle : triangles_of(square)) {
            if (crosses(a, b, triangle.corners)) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace psx::test
