// The map of the world, and the pointers that go on it.
#include <cstdlib>

#include "tools/demo/art/bitmap.hpp"
#include "tools/demo/art/pictures.hpp"

namespace psx::demo {
namespace {

/// The map is a 4-bit picture, so there are at most 15 of these colors.
Rgb map_color(const Geography& geography, const GridPoint& at) {
    constexpr std::array kOpenGround = {0x68A048, 0xB8A058, 0xE8F0F8, 0xB8A058, 0x589078, 0x80B050};
    const int land = geography.land[at];
    const auto on = [](const WayMark& mark) { return mark.way != WayMark::kNoWay && std::abs(mark.aside) < 520; };
    if (on(geography.road[at]) || on(geography.railway[at])) {
        return rgb(0x785038);
    }
    if (land <= 0) {
        const bool gridline = at.column % 64 == 0 || at.row % 64 == 0;
        return rgb(land > -1300 ? 0x4890B8 : land > -3600 || gridline ? 0x28609C : 0x1C4880);
    }
    const bool sunny = geography.height[at.moved(1, -1)] > geography.height[at.moved(-1, 1)];
    if (geography.snow[at] > 0) {
        return rgb(0xE8F0F8);
    }
    if (geography.rock[at] > 0) {
        return rgb(sunny ? 0xA89C88 : 0x605858);
    }
    if (geography.forest[at] > -150) {
        const ClimateId climate = geography.climate[at];
        return rgb(climate == ClimateId::kAutumn ? 0xB05828 : climate == ClimateId::kBlossom ? 0xE090B0 : 0x306838);
    }
    if (geography.plateau[at] > -300 && geography.plateau[at] < 700) {
        return rgb(0xA89C88);
    }
    if (geography.sand[at] > 0) {
        return rgb(0xE0C888);
    }
    const bool meadow = geography.meadow[at] > 0 && geography.climate[at] == ClimateId::kTemperate;
    return rgb(meadow ? 0x80B050 : kOpenGround[static_cast<std::size_t>(geography.climate[at])]);
}

/// The wedge that shows the camera's direction. Its apex is at the top left.
Texel view_cone(int u, int v) {
    const int distance = hypotenuse(16 * u, 16 * v);
    const bool inside = 2 * u >= v && 2 * v >= u && distance < 250;
    return inside ? lit(rgb(0xE0D890), ramp(distance, 290, 40)) : Texel();
}

/// An arrowhead with its tip at u = `tip`, and its notched base `length` to the right.
Texel arrowhead(int u, int aside, int tip, int length, const Rgb& color) {
    const int along = u - tip;
    const int room = std::min(along - 2 * aside, length - 3 + aside / 2 - along + 1);
    if (room < 0 || along >= length) {
        return {};
    }
    return room < 2 ? rgb(0x281818) : color;
}

}  // namespace

void paint_map(const Geography& geography, WorldPictures& pictures) {
    // The engine draws these pictures from fixed places in VRAM, which are the game's.
    const Bitmap bitmap = Bitmap::painted(256, 192, [&](int u, int v) { return map_color(geography, {2 * u, 2 * v}); });
    IndexedBitmap map = reduce(bitmap, 16);
    const IndexedBitmap translucent = reduce(bitmap, 16, true);
    map.palette.insert(map.palette.end(), translucent.palette.begin(), translucent.palette.end());
    pictures[world_picture::kMap] = place_picture(map, {768, 0}, {832, 233}, world::TimDepth::k4Bit, 2);

    const auto needle = [](int u, int v) { return arrowhead(u, std::abs(v - 8), 3, 13, rgb(0xFF5040)); };
    const auto cursor = [](int u, int v) -> Texel {
        // Along the line from its tip, at (23, 2), down to the left.
        const int along = (2 * (23 - u) + v - 2) * 4 / 9;
        return arrowhead(along, std::abs(2 * (v - 2) - (23 - u)) * 4 / 9, 0, 15, rgb(0xFFFFFF));
    };
    pictures[world_picture::kViewCone] =
        place_picture(reduce(Bitmap::painted(16, 16, view_cone), 16, true), {892, 112}, {944, 224});
    pictures[world_picture::kNeedle] =
        place_picture(reduce(Bitmap::painted(16, 16, needle), 16), {880, 144}, {960, 224});
    pictures[world_picture::kMapCursor] =
        place_picture(reduce(Bitmap::painted(24, 15, cursor), 16), {880, 160}, {976, 224});
}

}  // namespace psx::demo
