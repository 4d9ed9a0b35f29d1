#include "world/data/wmx.hpp"

#include <algorithm>

namespace psx::world {
namespace {

/// A rectangle of map segments that one bit of the variant mask replaces with consecutive file segments.
struct Replacement {
    int map_segment;
    int columns;
    int rows;
    int file_segment;
};

/// [wiki], [decomp: func_800A568C]
constexpr std::array<Replacement, 7> kReplacements = {{
    {373, 8, 7, 768},
    {149, 2, 1, 824},
    {267, 1, 1, 826},
    {274, 2, 1, 827},
    {327, 1, 1, 829},
    {214, 2, 2, 830},
    {361, 1, 1, 834},
}};

bool indices_fit(const TriangleWords& triangle, std::size_t vertices, std::size_t normals) {
    const std::uint32_t first = triangle.vertices_normal0, second = triangle.normals_uv0;
    return (first & 255) < vertices && (first >> 8 & 255) < vertices && (first >> 16 & 255) < vertices &&
           first >> 24 < normals && (second & 255) < normals && (second >> 8 & 255) < normals;
}

}  // namespace

bool read_block(Bytes bytes, std::size_t offset, Block& block, const PartReporter& report) {
    block = {};
    RecordReader reader(bytes, offset);
    reader.take<std::uint32_t>(1);
    const Block read = {reader.take<Triangle>(read_u8(bytes, offset)),
                        reader.take<gte::ShortVector>(read_u8(bytes, offset + 1)),
                        reader.take<gte::ShortVector>(read_u8(bytes, offset + 2))};
    if (!reader.complete()) {
        return report.fail(offset, "a block runs past the end");
    }
    for (const Triangle& triangle : read.triangles) {
        if (!indices_fit(words_of(triangle), read.vertices.size(), read.normals.size())) {
            return report.fail(offset + 4 + sizeof(Triangle) * (&triangle - read.triangles.data()),
                               "a triangle names a vertex or normal that its block does not have");
        }
    }
    std::int16_t top = INT16_MAX;
    for (const gte::ShortVector& vertex : read.vertices) {
        top = std::min(top, vertex.y);
    }
    block = read;
    block.top = top;
    return true;
}

bool read_segment(Bytes bytes, Segment& segment, const PartReporter& report) {
    segment = {.texture_set = read_u8(bytes, 0)};
    for (std::size_t i = 0; i < segment.blocks.size(); ++i) {
        const std::uint32_t offset = read_u32(bytes, 4 + 4 * i) & ~3U;
        if (offset < kSegmentHeaderBytes || offset >= bytes.size()) {
            return report.fail(4 + 4 * i, "a block's offset is outside the segment's data");
        }
        if (!read_block(bytes, offset, segment.blocks[i], report)) {
            return false;
        }
    }
    return true;
}

int replace_segment(int segment, std::uint16_t variants) {
    constexpr int kAcross = 32;
    // Every look at the terrain comes through here, and few segments have a replacement.
    static constexpr auto kVariantsAt = [] {
        std::array<std::uint8_t, kMapSegments> masks{};
        for (std::size_t bit = 0; bit < kReplacements.size(); ++bit) {
            const Replacement& group = kReplacements[bit];
            for (int i = 0; i < group.columns * group.rows; ++i) {
                masks[group.map_segment + i % group.columns + i / group.columns * kAcross] |=
                    static_cast<std::uint8_t>(1U << bit);
            }
        }
        return masks;
    }();
    const std::uint32_t applying = kVariantsAt[segment] & variants;
    if (applying == 0) {
        return segment;
    }
    std::size_t bit = 0;
    while ((applying >> bit & 1) == 0) {
        ++bit;
    }
    const Replacement& group = kReplacements[bit];
    const int past = segment - group.map_segment;
    return group.file_segment + past % kAcross + past / kAcross * group.columns;
}

}  // namespace psx::world
