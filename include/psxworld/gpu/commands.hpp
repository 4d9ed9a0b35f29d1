// How GP0 words divide into commands, and what each command says. Nothing here depends on the GPU's state:
// coordinates are as sent, before the drawing offset.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <psxworld/gpu/registers.hpp>

namespace psx::gpu {

enum class CommandKind : std::uint8_t {
    kNothing,
    kClearCache,  ///< 01h
    kFill,        ///< 02h
    kInterrupt,   ///< 1Fh
    kPolygon,     ///< 20h..3Fh
    kLine,        ///< 40h..5Fh
    kRectangle,   ///< 60h..7Fh
    kCopy,        ///< 80h..9Fh
    kUpload,      ///< A0h..BFh
    kDownload,    ///< C0h..DFh
    kSetting,     ///< E1h..E6h
};

/// The top byte of each command of the kind kSetting.
enum class Setting : std::uint8_t { kDrawMode = 0xE1, kTextureWindow, kAreaTopLeft, kAreaBottomRight, kOffset, kMask };

/// The top byte of a command's first word. The flags have meaning for polygons, lines and rectangles.
struct Opcode {
    std::uint8_t bits = 0;

    static constexpr Opcode of(std::uint32_t first_word) { return {static_cast<std::uint8_t>(first_word >> 24)}; }

    constexpr CommandKind kind() const {
        switch (bits >> 5) {
            case 0:
                return bits == 0x01   ? CommandKind::kClearCache
                       : bits == 0x02 ? CommandKind::kFill
                       : bits == 0x1F ? CommandKind::kInterrupt
                                      : CommandKind::kNothing;
            case 7:
                return bits >= 0xE1 && bits <= 0xE6 ? CommandKind::kSetting : CommandKind::kNothing;
            default:
                return static_cast<CommandKind>(static_cast<int>(CommandKind::kPolygon) + (bits >> 5) - 1);
        }
    }

    /// A polygon, a line or a rectangle.
    constexpr bool is_primitive() const { return bits >= 0x20 && bits < 0x80; }
    /// A primitive, a fill, a copy or an upload.
    constexpr bool writes_vram() const { return (bits >= 0x20 && bits < 0xC0) || kind() == CommandKind::kFill; }

    constexpr bool semi_transparent() const { return (bits & 2) != 0; }
    constexpr bool textured() const { return (bits & 0x24) == 0x24; }
    constexpr bool raw_texture() const { return (bits & 0x25) == 0x25; }
    constexpr bool gouraud() const { return (bits & 0x10) != 0 && bits < 0x60; }
    constexpr bool quad() const { return (bits & 0xE8) == 0x28; }
    constexpr bool polyline() const { return (bits & 0xE8) == 0x48; }
    /// For a quad: the same kind of polygon with three vertices.
    constexpr Opcode as_triangle() const { return {static_cast<std::uint8_t>(bits & ~8)}; }

    /// In words. An upload's pixels follow these (see Transfer::words), and so do a polyline's vertices after its
    /// second: a color if it is gouraud, then a position, until a word that ends_polyline().
    constexpr std::size_t length() const {
        const std::size_t texture = textured() ? 1 : 0;
        switch (kind()) {
            case CommandKind::kPolygon:
                return (quad() ? 4 : 3) * (1 + texture + (gouraud() ? 1 : 0)) + (gouraud() ? 0 : 1);
            case CommandKind::kLine:
                return gouraud() ? 4 : 3;
            case CommandKind::kRectangle:
                return 2 + texture + ((bits & 0x18) == 0 ? 1 : 0);
            case CommandKind::kCopy:
                return 4;
            case CommandKind::kFill:
            case CommandKind::kUpload:
            case CommandKind::kDownload:
                return 3;
            default:
                return 1;
        }
    }
};

inline constexpr std::size_t kLongestCommand = 12;

/// Whether a word ends a polyline, if it stands where the third or a later vertex would begin.
constexpr bool ends_polyline(std::uint32_t word) { return (word & 0xF000F000) == 0x50005000; }

struct Vertex {
    int x = 0, y = 0;
    int r = 0, g = 0, b = 0;
    int u = 0, v = 0;

    static constexpr Vertex of(std::uint32_t position, std::uint32_t color, std::uint32_t texel = 0) {
        const auto byte = [](std::uint32_t word, int index) { return static_cast<int>(word >> 8 * index & 255); };
        return {signed_11(position), signed_11(position >> 16),
                byte(color, 0),      byte(color, 1),
                byte(color, 2),      byte(texel, 0),
                byte(texel, 1)};
    }
};

/// A CLUT word.
struct PaletteAddress {
    std::uint16_t bits = 0;

    static constexpr PaletteAddress of(std::uint32_t word) { return {static_cast<std::uint16_t>(word >> 16 & 0x7FFF)}; }
    constexpr int x() const { return (bits & 63) * 16; }
    constexpr int y() const { return bits >> 6; }
    constexpr bool operator==(const PaletteAddress&) const = default;
};

// Each decode() takes at least Opcode::length() words.

struct Polygon {
    Opcode opcode;
    int count = 3;
    std::array<Vertex, 4> vertices{};
    PaletteAddress palette{};  ///< if textured
    DrawMode page{};           ///< if textured

    static constexpr Polygon decode(std::span<const std::uint32_t> words) {
        Polygon polygon{Opcode::of(words[0])};
        const bool gouraud = polygon.opcode.gouraud();
        const bool textured = polygon.opcode.textured();
        const std::size_t stride = 1 + (gouraud ? 1 : 0) + (textured ? 1 : 0);
        polygon.count = polygon.opcode.quad() ? 4 : 3;
        for (int index = 0; index < polygon.count; ++index) {
            const std::size_t at = 1 + stride * index;
            polygon.vertices[index] = Vertex::of(words[at], words[gouraud ? at - 1 : 0], textured ? words[at + 1] : 0);
        }
        if (textured) {
            polygon.palette = PaletteAddress::of(words[2]);
            polygon.page = {words[2 + stride] >> 16 & 0x9FF};
        }
        return polygon;
    }
};

/// A line, or one segment of a polyline.
struct Line {
    Opcode opcode;
    Vertex from, to;

    static constexpr Line decode(std::span<const std::uint32_t> words) {
        const Opcode opcode = Opcode::of(words[0]);
        return {opcode, Vertex::of(words[1], words[0]),
                opcode.gouraud() ? Vertex::of(words[3], words[2]) : Vertex::of(words[2], words[0])};
    }
};

struct Rectangle {
    Opcode opcode;
    Vertex corner;
    int width = 0, height = 0;
    PaletteAddress palette;  ///< if textured

    static constexpr Rectangle decode(std::span<const std::uint32_t> words) {
        const Opcode opcode = Opcode::of(words[0]);
        const std::uint32_t texel = opcode.textured() ? words[2] : 0;
        const std::uint32_t side = 0x10080100U >> (opcode.bits & 0x18) & 255;  // 1, 8 or 16; 0 if a word follows
        const std::uint32_t size = side != 0 ? side * 0x10001 : words[opcode.textured() ? 3 : 2];
        return {opcode, Vertex::of(words[1], words[0], texel), static_cast<int>(size & 1023),
                static_cast<int>(size >> 16 & 511), PaletteAddress::of(texel)};
    }
};

/// The rectangle of an upload or a download, or either end of a copy. It wraps round the edges of VRAM.
struct Transfer {
    int x = 0, y = 0, width = 0, height = 0;

    /// A size of zero means all of VRAM's width or height.
    static constexpr Transfer of(std::uint32_t position, std::uint32_t size) {
        return {static_cast<int>(position & 1023), static_cast<int>(position >> 16 & 511),
                static_cast<int>((size - 1) & 1023) + 1, static_cast<int>(((size >> 16) - 1) & 511) + 1};
    }
    static constexpr Transfer decode(std::span<const std::uint32_t> words) { return of(words[1], words[2]); }

    /// How many words carry its pixels.
    constexpr std::size_t words() const { return static_cast<std::size_t>(width * height + 1) / 2; }
    constexpr bool operator==(const Transfer&) const = default;
};

struct Copy {
    Transfer from, to;

    static constexpr Copy decode(std::span<const std::uint32_t> words) {
        return {Transfer::of(words[1], words[3]), Transfer::of(words[2], words[3])};
    }
};

/// A command's 24-bit color as a 15-bit pixel. The low three bits of each channel are dropped.
constexpr std::uint16_t pixel_of(std::uint32_t color) {
    return static_cast<std::uint16_t>((color >> 3 & 0x1F) | (color >> 6 & 0x3E0) | (color >> 9 & 0x7C00));
}

struct Fill {
    Transfer area;  ///< x is rounded down, and the width up, to a multiple of 16. It may be empty.
    std::uint16_t pixel = 0;

    static constexpr Fill decode(std::span<const std::uint32_t> words) {
        return {{static_cast<int>(words[1] & 0x3F0), static_cast<int>(words[1] >> 16 & 511),
                 static_cast<int>(((words[2] & 1023) + 15) & ~15U), static_cast<int>(words[2] >> 16 & 511)},
                pixel_of(words[0])};
    }
};

}  // namespace psx::gpu
