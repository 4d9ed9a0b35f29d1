// Triangles that wait to be drawn. Each field is an array, so that set-up can work on a vector of triangles at once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <psxworld/gpu/commands.hpp>

namespace psx::gpu::detail {

inline constexpr std::size_t kBatchSize = 32;

struct alignas(64) Column : std::array<std::int32_t, kBatchSize> {};

/// An edge's x has this many fraction bits: enough that 511 rounded steps still give the exact ceiling.
inline constexpr int kEdgeBits = 20;

/// The first column at or right of the edge on row y is `(origin + slope * y) >> kEdgeBits`, wrapping at 32 bits.
struct Edges {
    Column origin, slope;
};

/// An attribute needs 8.12 bits and a lane has 16, so each step is split into its top 16 bits and its low 4. With x and
/// y measured from the anchor, where the low bits are zero, the attribute in 8.8 is
///     start + coarse_x * x + coarse_y * y + ((fine_x * x + fine_y * y) >> 4)
/// These are pairs: both halves of the word hold the value, so that a plain 32-bit broadcast fills 16-bit lanes.
struct Planes {
    Column start, coarse_x, coarse_y, fine_x, fine_y;

    /// The 8.12 step to the right.
    std::uint32_t step_x(std::size_t triangle) const { return whole(coarse_x[triangle], fine_x[triangle]); }
    /// The 8.12 value, this far from the anchor.
    std::uint32_t at(std::size_t triangle, int x, int y) const {
        return whole(start[triangle], 0) + step_x(triangle) * x + whole(coarse_y[triangle], fine_y[triangle]) * y;
    }

private:
    static std::uint32_t whole(std::int32_t coarse, std::int32_t fine) { return (coarse & 0xFFFF) << 4 | (fine & 15); }
};

/// Where a triangle's texels come from. The first three are the values of TextureDepth.
enum Source : std::uint8_t { k4BitTexels, k8BitTexels, k15BitTexels, kNoTexels, kSourceCount };

/// Beside the four values of Blend.
inline constexpr int kOpaque = 4;

struct TriangleBatch {
    // As they arrived.
    std::array<Column, 3> position, color, texel;
    Column style;  ///< the opcode in the top byte, over the draw mode

    // From set-up.
    Column first_row, end_row;  ///< clipped; empty if the triangle is dropped
    Column left, right;         ///< not clipped
    Column middle_row;
    Edges long_edge, upper_edge, lower_edge;
    Column anchor_x, anchor_y;  ///< pairs
    Planes r, g, b, u, v;
    Column page_byte, page_row;  ///< pairs
    Column source;
    Column blend;
    Column dither;     ///< 1 or 0
    Column texel_bit;  ///< a pair: the mask bit if the texel's is written
    Column by_rows;    ///< not zero if it is untextured and large

    // When its turn comes.
    std::array<const std::uint16_t*, kBatchSize> palette;

    std::size_t count = 0;

    DrawMode mode(std::size_t triangle) const { return {static_cast<std::uint32_t>(style[triangle]) & 0x3FFF}; }
    Opcode opcode(std::size_t triangle) const { return Opcode::of(style[triangle]); }
};

}  // namespace psx::gpu::detail
