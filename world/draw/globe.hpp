// The map in the screen's corner, wrapped on a mesh that looks like a ball.
#pragma once

#include <array>
#include <cstdint>

#include "world/data/globe_mesh.hpp"
#include "world/draw/scene.hpp"
#include "world/draw/sheet.hpp"

namespace psx::world {

/// The size of the map's picture. A texel covers 1024 units of the world. [decomp: func_800A9F54]
inline constexpr packets::Size kMapPicture = {256, 192};
/// [decomp: func_800AAEAC]
inline constexpr SheetPlace kOpaqueMap = {
    packets::TexturePage::at({768, 0}, packets::TextureDepth::k4Bit), {}, packets::Clut::at({832, 233})};
/// [decomp: func_800987D8]
inline constexpr packets::Point kGlobeCenter = {260, 180};

/// The gray of a point of the screen on the globe, which is lit from the lower right. [decomp: func_800AA210]
std::uint8_t globe_gray(packets::Point point);

struct GlobeCorner {
    GlobeCorner() = default;
    /// The texel may be outside the map's picture, which repeats.
    GlobeCorner(packets::Point on_screen, packets::Point on_map)
        : point(on_screen), texel(on_map), gray(globe_gray(on_screen)) {}

    packets::Point point, texel;
    std::uint8_t gray = 0;
};

struct GlobePolygon {
    /// Top left, top right, bottom left, bottom right. A triangle uses the first three.
    std::array<GlobeCorner, 4> corners;
    bool is_quad = true;
};

/// Links one polygon of the mesh ahead of all that is in the map's slot. A quad that crosses an edge of the map's
/// picture is cut there; a triangle that does shows only texel (0, 0). [decomp: func_800AA210]
void link_globe_polygon(Layer& layer, GlobePolygon polygon);

/// Links the whole globe, with the player's texel in its middle. [decomp: func_800A9F54]
void link_globe(Layer& layer, const GlobeMesh& mesh, const Position& player);

}  // namespace psx::world
