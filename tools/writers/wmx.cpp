#include "tools/writers/wmx.hpp"

#include <algorithm>

namespace psx::writers {
namespace {

std::uint8_t find_or_add(std::vector<gte::ShortVector>& list, const gte::ShortVector& value, const char* what) {
    const auto found = std::find(list.begin(), list.end(), value);
    if (found != list.end()) {
        return static_cast<std::uint8_t>(found - list.begin());
    }
    const auto count = counted<std::uint8_t>(list.size() + 1, what);
    list.push_back(value);
    return count - 1;
}

}  // namespace

std::uint8_t BlockMesh::vertex(const gte::ShortVector& at) { return find_or_add(vertices, at, "vertices in a block"); }

std::uint8_t BlockMesh::normal(const gte::ShortVector& direction) {
    return find_or_add(normals, direction, "normals in a block");
}

BlockMesh flat_block(const world::Triangle& like, std::int16_t altitude) {
    constexpr int kCells = 4, kCellSize = 512;
    BlockMesh block;
    world::Triangle triangle = like;
    triangle.normals.fill(block.normal({0, -gte::kOne, 0}));
    const auto corner = [&](int column, int row) {
        return block.vertex(gte::narrow({column * kCellSize, altitude, -row * kCellSize}));
    };
    for (int row = 0; row < kCells; ++row) {
        for (int column = 0; column < kCells; ++column) {
            triangle.vertices = {corner(column, row), corner(column + 1, row), corner(column, row + 1)};
            block.triangles.push_back(triangle);
            triangle.vertices = {corner(column + 1, row), corner(column + 1, row + 1), corner(column, row + 1)};
            block.triangles.push_back(triangle);
        }
    }
    return block;
}

Bytes write_block(const BlockMesh& block) {
    Bytes bytes = {counted<std::uint8_t>(block.triangles.size(), "triangles in a block"),
                   counted<std::uint8_t>(block.vertices.size(), "vertices in a block"),
                   counted<std::uint8_t>(block.normals.size(), "normals in a block"), 0};
    put_all(bytes, block.triangles);
    put_all(bytes, block.vertices);
    put_all(bytes, block.normals);
    put_u32(bytes, 0);
    return bytes;
}

std::size_t packed_size(const SegmentMesh& segment) {
    std::size_t size = world::kSegmentHeaderBytes;
    for (const BlockMesh& block : segment.blocks) {
        size += write_block(block).size();
    }
    return size;
}

Bytes write_segment(const SegmentMesh& segment) {
    Bytes bytes;
    Bytes blocks;
    put_u32(bytes, segment.texture_set);
    for (const BlockMesh& block : segment.blocks) {
        put_u32(bytes, world::kSegmentHeaderBytes + blocks.size());
        put_all(blocks, write_block(block));
    }
    put_all(bytes, blocks);
    counted<std::uint32_t>(bytes.size(), "bytes in a segment", world::kSegmentBytes);
    bytes.resize(world::kSegmentBytes);
    return bytes;
}

}  // namespace psx::writers
