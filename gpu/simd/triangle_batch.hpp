// Triangles that wait to be drawn. Each field is an array, so that set-up can work on a vector of triangles at once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "gpu/detail/rules.hpp"

namespace psx::gpu::detail {

inline constexpr std::size_t kBatchSize = 32;

/// A bit for each triangle of a batch.
using TriangleSet = std::uint64_t;

struct alignas(64) Column : std::array<std::int32_t, kBatchSize> {};

/// An edge's x has this many fraction bits: enough that 511 rounded steps still give the exact ceiling.
inline constexpr int kEdgeBits = 20;

/// The first column at or right of the edge on row y is `(origin + slope * y) >> kEdgeBits`, wrapping at 32 bits.
struct Edges {
    Column origin, slope;
};

/// A vertex's attribute, plus one half, and its steps in 8.12.
///
/// That is 20 bits and a lane has 16, so a step is split into its top 16 bits and its low 4. At x and y from the
/// anchor, where the low bits are zero, the attribute in 8.8 is
///     start + coarse_x * (x + 256 * y) + coarse_y * y + ((fine.x * x + fine.y * y) >> 4)
struct Planes {
    /// Pairs: both halves of the word hold the value, so that a plain 32-bit broadcast fills 16-bit lanes.
    Column start, coarse_x, coarse_y, fine;
    Column step_x, step_y;
};

/// Where a triangle's texels come from. The first three are the values of TextureDepth.
enum Source : std::uint8_t { k4BitTexels, k8BitTexels, k15BitTexels, kNoTexels, kSourceCount };

/// Multiplying a texture by this changes nothing.
inline constexpr std::uint32_t kNeutralColor = 0x808080;

/// A fifth blend mode beside the four values of Blend: no blending.
inline constexpr int kOpaque = 4;

/// A dither phase is this bit, then `y & 3`, then `x & 3`.
inline constexpr int kDitherOn = 16;

struct TriangleBatch {
    // As they arrived.
    std::array<Column, 3> position, color, texel;
    Column palette_word;
    Column style;  ///< the opcode in the top byte, over the draw mode

    // From set-up.
    Column first_row, end_row;  ///< clipped, and from a row that is drawn; empty if the triangle is dropped
    Column left, right;         ///< not clipped; `left` is the anchor's x
    Column anchor_y, middle_row;
    Edges long_edge, upper_edge, lower_edge;
    Planes r, g, b, u, v;
    Column source;
    Column blend;
    Column dither;          ///< zero, or kDitherOn and the anchor's place in the matrix
    Column palette_offset;  ///< pixels from the start of VRAM
    Column by_rows;         ///< not zero if it is too large for the queue of chunks, or is drawn more quickly by rows

    // From set-up, for that queue.
    Column slices;               ///< how many vectors its rows fill
    Column anchor_offset;        ///< pixels from the start of VRAM
    Column page_byte, page_row;  ///< pairs
    Column texel_mask_bit;       ///< a pair: the mask bit if textured, and otherwise zero

    // Filled in just before the triangle is drawn.
    std::array<const std::uint16_t*, kBatchSize> palette;

    std::size_t count = 0;
    /// Bit n is set if a command emptied the texture cache just before triangle n was added, or would be.
    TriangleSet cache_emptied = 0;

    DrawMode mode(std::size_t triangle) const { return {static_cast<std::uint32_t>(style[triangle]) & 0x3FFF}; }
    PaletteAddress address(std::size_t triangle) const { return PaletteAddress::of(palette_word[triangle]); }
    int colors(std::size_t triangle) const {
        return source[triangle] == kNoTexels ? 0 : palette_size(mode(triangle).depth());
    }
    Opcode opcode(std::size_t triangle) const { return Opcode::of(style[triangle]); }
};

}  // namespace psx::gpu::detail
