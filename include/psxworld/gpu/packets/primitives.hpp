// The GP0 drawing commands. Each struct is its command's words and nothing else, so a struct of several is a valid
// packet too. A quad is drawn as the triangles 0-1-2 and 1-2-3: its points go in Z order, not round the edge.
//
//     const FlatQuad shade{.color = {0, 0, 0, Style::kSemiTransparent},
//                          .point0 = {0, 0}, .point1 = {320, 0}, .point2 = {0, 240}, .point3 = {320, 240}};
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <psxworld/gpu/packets/fields.hpp>

namespace psx::gpu::packets {

// Polygons. An untextured one blends as the current DrawMode says; a textured one replaces that mode's page,
// and the new page stays for later commands.

struct FlatTriangle {
    CommandColor<0x20> color;
    Point point0, point1, point2;
};
static_assert(sizeof(FlatTriangle) == 4 * 4);

struct FlatQuad {
    CommandColor<0x28> color;
    Point point0, point1, point2, point3;
};
static_assert(sizeof(FlatQuad) == 5 * 4);

struct TexturedTriangle {
    CommandColor<0x24> color;
    Point point0;
    Uv uv0;
    Clut clut;
    Point point1;
    Uv uv1;
    TexturePage page;
    Point point2;
    Uv uv2;
    std::uint16_t padding2 = 0;
};
static_assert(sizeof(TexturedTriangle) == 7 * 4);

struct TexturedQuad {
    CommandColor<0x2C> color;
    Point point0;
    Uv uv0;
    Clut clut;
    Point point1;
    Uv uv1;
    TexturePage page;
    Point point2;
    Uv uv2;
    std::uint16_t padding2 = 0;
    Point point3;
    Uv uv3;
    std::uint16_t padding3 = 0;
};
static_assert(sizeof(TexturedQuad) == 9 * 4);

struct GouraudTriangle {
    CommandColor<0x30> color0;
    Point point0;
    Color color1;
    Point point1;
    Color color2;
    Point point2;
};
static_assert(sizeof(GouraudTriangle) == 6 * 4);

struct GouraudQuad {
    CommandColor<0x38> color0;
    Point point0;
    Color color1;
    Point point1;
    Color color2;
    Point point2;
    Color color3;
    Point point3;
};
static_assert(sizeof(GouraudQuad) == 8 * 4);

struct GouraudTexturedTriangle {
    CommandColor<0x34> color0;
    Point point0;
    Uv uv0;
    Clut clut;
    Color color1;
    Point point1;
    Uv uv1;
    TexturePage page;
    Color color2;
    Point point2;
    Uv uv2;
    std::uint16_t padding2 = 0;
};
static_assert(sizeof(GouraudTexturedTriangle) == 9 * 4);

struct GouraudTexturedQuad {
    CommandColor<0x3C> color0;
    Point point0;
    Uv uv0;
    Clut clut;
    Color color1;
    Point point1;
    Uv uv1;
    TexturePage page;
    Color color2;
    Point point2;
    Uv uv2;
    std::uint16_t padding2 = 0;
    Color color3;
    Point point3;
    Uv uv3;
    std::uint16_t padding3 = 0;
};
static_assert(sizeof(GouraudTexturedQuad) == 12 * 4);

// Lines, which include both their ends.

struct FlatLine {
    CommandColor<0x40> color;
    Point point0, point1;
};
static_assert(sizeof(FlatLine) == 3 * 4);

struct GouraudLine {
    CommandColor<0x50> color0;
    Point point0;
    Color color1;
    Point point1;
};
static_assert(sizeof(GouraudLine) == 4 * 4);

/// The word that the GPU takes for the end of a polyline.
inline constexpr std::uint32_t kEndOfPolyline = 0x55555555;

template <std::size_t Points>
struct FlatPolyline {
    static_assert(Points >= 2);
    CommandColor<0x48> color;
    std::array<Point, Points> points;
    std::uint32_t end = kEndOfPolyline;
};
static_assert(sizeof(FlatPolyline<3>) == 5 * 4);

struct ColoredPoint {
    Color color;
    Point point;
};

template <std::size_t Points>
struct GouraudPolyline {
    static_assert(Points >= 2);
    CommandColor<0x58> color0;
    Point point0;
    std::array<ColoredPoint, Points - 1> rest;
    std::uint32_t end = kEndOfPolyline;
};
static_assert(sizeof(GouraudPolyline<3>) == 7 * 4);

// Rectangles. They are never dithered, and take their texture page and blend mode from the current DrawMode.

struct Tile {
    CommandColor<0x60> color;
    Point corner;
    Size size;
};
static_assert(sizeof(Tile) == 3 * 4);

struct Sprite {
    CommandColor<0x64> color;
    Point corner;
    Uv uv;
    Clut clut;
    Size size;
};
static_assert(sizeof(Sprite) == 4 * 4);

template <std::uint8_t Code>
struct SquareTile {
    CommandColor<Code> color;
    Point corner;
};
using Dot = SquareTile<0x68>;
using Tile8 = SquareTile<0x70>;
using Tile16 = SquareTile<0x78>;
static_assert(sizeof(Dot) == 2 * 4);

template <std::uint8_t Code>
struct SquareSprite {
    CommandColor<Code> color;
    Point corner;
    Uv uv;
    Clut clut;
};
using Sprite1 = SquareSprite<0x6C>;
using Sprite8 = SquareSprite<0x74>;
using Sprite16 = SquareSprite<0x7C>;
static_assert(sizeof(Sprite8) == 3 * 4);

}  // namespace psx::gpu::packets
