// wmx.obj is its segments, one after another.
//
//     SegmentMesh meadow;
//     meadow.blocks.fill(flat_block({.ground = world::ground::kGrass, .walk_mask = world::walk::kFoot}));
//     put_all(wmx, write_segment(meadow));
#pragma once

#include "tools/writers/bytes.hpp"
#include "world/data/wmx.hpp"

namespace psx::writers {

struct BlockMesh {
    std::vector<world::Triangle> triangles;
    std::vector<gte::ShortVector> vertices;
    std::vector<gte::ShortVector> normals;

    /// These give the index of the value, and add it only if it is new.
    std::uint8_t vertex(const gte::ShortVector& at);
    std::uint8_t normal(const gte::ShortVector& direction);
};

struct SegmentMesh {
    std::uint8_t texture_set = world::kNoTextureSet;
    std::array<BlockMesh, world::kBlocksPerSegment> blocks;
};

/// A level block of 4 x 4 cells, whose 32 triangles are clockwise from above and otherwise like `like`.
BlockMesh flat_block(const world::Triangle& like, std::int16_t altitude = 0);

Bytes write_block(const BlockMesh& block);

/// Without the padding. It must not be more than world::kSegmentBytes.
std::size_t packed_size(const SegmentMesh& segment);
Bytes write_segment(const SegmentMesh& segment);

}  // namespace psx::writers
