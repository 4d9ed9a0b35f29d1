#include "world/draw/sky.hpp"

#include <psxworld/gpu/packets/settings.hpp>
#include <psxworld/gte/matrix.hpp>

namespace psx::world {
namespace {

/// The clouds and the stars repeat in columns of this width, which scroll with the camera's yaw.
constexpr std::int32_t kSkyColumnWidth = 256;
constexpr std::int32_t kStarsPerColumn = 32;

/// The left sides of the first column and of the last column that is on the screen. [decomp: func_800A8868]
constexpr std::int32_t first_sky_column(Angle yaw) {
    const std::int32_t scroll = yaw.units() % kSkyColumnWidth;
    return scroll == 0 ? -kSkyColumnWidth : -scroll;
}
constexpr std::int32_t last_sky_column(Angle yaw) {
    return first_sky_column(yaw) + (kScreenWidth - 1 - first_sky_column(yaw)) / kSkyColumnWidth * kSkyColumnWidth;
}

/// [decomp: func_800A8A28]
void draw_gradient(Layer& layer, const Atmosphere& atmosphere, std::int32_t horizon) {
    constexpr std::int32_t kMiddleAbove = 80, kBottomBelow = 24;
    const auto band = [&layer](std::int32_t top, packets::Color upper, std::int32_t bottom, packets::Color lower) {
        layer.add(packets::GouraudQuad{
            upper, {0, top}, upper, {kScreenWidth, top}, lower, {0, bottom}, lower, {kScreenWidth, bottom}});
    };
    band(0, atmosphere.sky_top, horizon - kMiddleAbove, atmosphere.sky_middle);
    band(horizon - kMiddleAbove, atmosphere.sky_middle, horizon + kBottomBelow, atmosphere.horizon);
}

/// The game links the stars and the clouds from left to right, so they are drawn from right to left.
/// [decomp: func_800A8524]
void draw_stars(Layer& layer, const SkyView& view, packets::Color sky_top, const RandomTable& table) {
    constexpr std::int32_t kTopAbove = 160;
    std::array<Star, kStarsPerColumn> stars;
    for (std::int32_t i = 0; i < kStarsPerColumn; ++i) {
        stars[kStarsPerColumn - 1 - i] = star(i, sky_top, view.clock, table);
    }
    layer.add(packets::DrawMode(packets::Blend::kAdd));
    for (std::int32_t left = last_sky_column(view.camera_yaw); left > -kSkyColumnWidth; left -= kSkyColumnWidth) {
        for (const Star& each : stars) {
            const std::int32_t x = left + each.offset.x, y = view.horizon_row - kTopAbove + each.offset.y;
            if (x >= 0 && x < kScreenWidth && y >= 0 && y < kScreenHeight) {
                layer.add(packets::Dot{{each.color, packets::Style::kSemiTransparent}, {x, y}});
            }
        }
    }
}

/// [decomp: func_800A8868]
void draw_clouds(Layer& layer, const SkyView& view, packets::Color horizon, const PicturePlace& clouds) {
    constexpr std::int32_t kTopAbove = 48, kHeight = 64;
    const SheetPlace& place = clouds.place;
    const std::int32_t top = view.horizon_row - kTopAbove, bottom = top + kHeight;
    const std::int32_t last_u = clouds.width - 1, last_v = clouds.height - 1;
    for (std::int32_t x = last_sky_column(view.camera_yaw); x >= first_sky_column(view.camera_yaw);
         x -= kSkyColumnWidth) {
        layer.add(packets::GouraudTexturedQuad{.color0 = {packets::kNeutral, packets::Style::kSemiTransparent},
                                               .point0 = {x, top},
                                               .uv0 = place.uv(0, 0),
                                               .clut = place.clut(),
                                               .color1 = packets::kNeutral,
                                               .point1 = {x + kSkyColumnWidth, top},
                                               .uv1 = place.uv(last_u, 0),
                                               .page = place.page,
                                               .color2 = horizon,
                                               .point2 = {x, bottom},
                                               .uv2 = place.uv(0, last_v),
                                               .color3 = horizon,
                                               .point3 = {x + kSkyColumnWidth, bottom},
                                               .uv3 = place.uv(last_u, last_v)});
    }
}

}  // namespace

std::int32_t horizon_row(gte::Gte& gte, const Camera& camera, const Position& player) {
    const gte::Vector point = level(camera.view.to_local(player)) +
                              turned({0, 0, 4 * camera.params.curvature + camera.params.offset_z}, camera.yaw);
    gte.set_screen(kScreenWidth / 2, kScreenHeight / 2, camera.params.projection);
    gte.set_rotation(camera.view.rotation);
    gte.set_translation(camera.view.translation);
    constexpr std::int32_t kDistancePerRow = 300;
    return gte.rtps(gte::narrow(point)).y - magnitude(camera.params.offset_z) / kDistancePerRow;
}

Star star(std::int32_t index, packets::Color sky_top, std::uint32_t clock, const RandomTable& table) {
    const std::int32_t darkness = std::clamp(384 - (sky_top.r + sky_top.g + 2 * sky_top.b), 0, 512);
    const packets::Point offset(table[2 * index + 1], table[2 * index + 2] & (index % 2 == 0 ? 127 : 63));
    if (index >= kStarsPerColumn / 2) {
        const std::int32_t gray = (8 * index + 64) * darkness >> 9;
        return {offset, {gray, gray, gray}};
    }
    // The first half of the stars twinkle, and three in four of those also flicker in one color channel.
    const std::int32_t light = 4 * index + 16 * magnitude(static_cast<std::int32_t>((clock >> 1) % (index + 4U)) - 10);
    const std::int32_t gray = light * darkness >> 9;
    std::array<std::int32_t, 3> channels = {gray, gray, gray};
    if (const std::int32_t channel = index % 4; channel < 3) {
        constexpr std::array<std::uint32_t, 3> kMasks = {7, 5, 3};
        const auto flicker = static_cast<std::int32_t>((light + (clock >> (channel + 1))) & kMasks[channel]);
        channels[channel] = (flicker & index) * darkness >> 9;
    }
    return {offset, {channels[0], channels[1], channels[2]}};
}

void draw_sky(Layer& layer, const SkyView& view, const Atmosphere& atmosphere,
              const std::optional<PicturePlace>& clouds, const RandomTable& table) {
    layer.move_to(otz::kSky);
    draw_gradient(layer, atmosphere, view.horizon_row);
    if (atmosphere.stars) {
        draw_stars(layer, view, atmosphere.sky_top, table);
    }
    if (clouds) {
        draw_clouds(layer, view, atmosphere.horizon, *clouds);
    }
}

}  // namespace psx::world
