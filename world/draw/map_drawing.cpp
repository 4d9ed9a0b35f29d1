#include "world/draw/map_drawing.hpp"

#include <psxworld/gpu/packets/settings.hpp>
#include "world/draw/atlas.hpp"
#include "world/draw/globe.hpp"

namespace psx::world {
namespace {

// The pictures' places in VRAM. [decomp: func_8009C8E0, func_800AB540]
constexpr packets::TexturePage kPointerPage = packets::TexturePage::at({832, 0}, packets::TextureDepth::k4Bit);
constexpr SheetPlace kSeeThroughMap = {kOpaqueMap.page, {}, packets::Clut::at({832, 234})};
constexpr SheetPlace kViewCone = {kPointerPage.with(packets::Blend::kAdd), {240, 112}, packets::Clut::at({944, 224})};
constexpr SheetPlace kNeedle = {kPointerPage, {192, 144}, packets::Clut::at({960, 224})};

/// [decomp: func_800987D8]
constexpr packets::Area kSmallMap = {{186, 124}, {128, 96}}, kFullMap = {{32, 16}, kMapPicture};

constexpr std::array<packets::Point, 4> corners_of(packets::Area area) {
    const std::int32_t right = area.corner.x + area.size.width, bottom = area.corner.y + area.size.height;
    return {{area.corner, {right, area.corner.y}, {area.corner.x, bottom}, {right, bottom}}};
}

constexpr packets::Point on_full_map(Square square) {
    return {kFullMap.corner.x + 2 * square.column, kFullMap.corner.y + 2 * square.row};
}

/// Turns a picture of 16 x 16 texels about the point `at`. `first` is the picture's top left, measured from that point.
void draw_pointer(Layer& layer, const SheetPlace& picture, packets::CommandColor<0x2C> color, packets::Point at,
                  packets::Point first, Angle angle) {
    const std::int32_t sine = gte::rsin(angle), cosine = gte::rcos(angle);
    std::array<packets::Point, 4> points = corners_of({first, {15, 15}});
    for (packets::Point& point : points) {
        point = {at.x + ((cosine * point.x - sine * point.y) >> 12),
                 at.y + ((sine * point.x + cosine * point.y) >> 12)};
    }
    layer.add(sheet_quad(picture, {16, 16}, color, points));
}

/// The cone that shows where the camera looks, and over it the needle that shows the heading. [decomp: func_800AB540]
void draw_pointers(Layer& layer, const MapPointers& pointers, packets::Point at) {
    // The pictures do not point north, so each needs a turn of its own.
    constexpr std::int32_t kConeTurn = -1536, kNeedleTurn = 1024;
    layer.move_to(otz::kMap);
    draw_pointer(layer, kViewCone, {packets::kNeutral, packets::Style::kSemiTransparent}, at, {-1, -1},
                 pointers.camera_yaw + kConeTurn);
    if (pointers.has_needle) {
        const std::int32_t gray = 64 + (magnitude(static_cast<std::int32_t>(8 * pointers.clock & 255) - 128) >> 1);
        draw_pointer(layer, kNeedle, {gray, gray, gray}, at, {-13, -8}, pointers.heading + kNeedleTurn);
    }
}

/// Destinations are yellow, and parked vehicles blink red. [klavierworks]
void draw_markers(Layer& layer, const MapState& map, const Objects& objects, std::uint32_t frame,
                  const GameData& data) {
    constexpr packets::Size kMarker = {2, 2};
    for (std::size_t i = 0; i < data.destinations.size(); ++i) {
        if (map.is_marked(i)) {
            const Destination& destination = data.destinations[i];
            layer.add(packets::Tile{{200, 200, 0},
                                    {kFullMap.corner.x + destination.pixel_x, kFullMap.corner.y + destination.pixel_y},
                                    kMarker});
        }
    }
    for (const Role role : {Role::kRagnarok, Role::kCar, Role::kGarden}) {
        if (const Instance* parked = objects.in(role)) {
            const auto red = static_cast<std::int32_t>((128 - 8 * frame) & 255);
            layer.add(packets::Tile{{red, 0, 0}, on_full_map(parked->position().square()), kMarker});
        }
    }
}

/// [klavierworks]
void draw_map_cursor(Layer& layer, const GameData& data, packets::Point at) {
    if (const std::optional<PicturePlace> cursor = find_picture(data.world_pictures, picture::kMapCursor)) {
        layer.add(packets::DrawMode(cursor->place.page));
        layer.add(packets::Sprite{.corner = {at.x - 24, at.y - 2},
                                  .uv = cursor->place.corner,
                                  .clut = cursor->place.clut(),
                                  .size = {std::min(cursor->width, 24), std::min(cursor->height, 15)}});
    }
}

}  // namespace

// The game links the pointers before the map, so the pointers are drawn last. [decomp: func_800987D8]

void draw_corner_map(Layer& layer, std::uint8_t mode, const MapPointers& pointers, const GlobeMesh& globe) {
    if (mode == map_mode::kGlobe) {
        draw_pointers(layer, pointers, kGlobeCenter);
        link_globe(layer, globe, pointers.player);
    } else if (mode == map_mode::kSmall) {
        const Square square = pointers.player.square();
        draw_pointers(layer, pointers, {kSmallMap.corner.x + square.column, kSmallMap.corner.y + square.row});
        layer.move_to(otz::kMap);
        layer.add(sheet_quad(kSeeThroughMap, kMapPicture, {packets::kNeutral, packets::Style::kSemiTransparent},
                             corners_of(kSmallMap)));
    }
}

void draw_full_map(Layer& layer, const MapPointers& pointers, const MapState& map, const Objects& objects,
                   std::uint32_t frame, const GameData& data) {
    draw_pointers(layer, pointers, on_full_map(pointers.player.square()));
    layer.move_to(otz::kMap);
    layer.add(sheet_quad(kOpaqueMap, kMapPicture, packets::kNeutral, corners_of(kFullMap)));
    draw_markers(layer, map, objects, frame, data);
    draw_map_cursor(layer, data, on_full_map(map.cursor));
}

}  // namespace psx::world
