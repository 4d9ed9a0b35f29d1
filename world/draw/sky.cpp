#include "world/draw/sky.hpp"

#include <psxworld/gpu/packets/settings.hpp>
#include <psxworld/gte/matrix.hpp>
#include "world/sim/core/random.hpp"

namespace psx::world {
namespace {

constexpr std::int32_t kSkyColumnWidth = 256;

void draw_gradient(Layer& layer, const Atmosphere& atmosphere, std::int32_t horizon) {
    const auto band = [&layer](std::int32_t top, packets::Color upper, std::int32_t bottom, packets::Color lower) {
        layer.add(packets::GouraudQuad{
            upper, {0, top}, upper, {kScreenWidth, top}, lower, {0, bottom}, lower, {kScreenWidth, bottom}});
    };
    band(0, atmosphere.sky_top, horizon - 80, atmosphere.sky_middle);
    band(horizon - 80, atmosphere.sky_middle, horizon + 24, atmosphere.horizon);
}

void draw_stars(Layer& layer, const Frame& frame, std::int32_t horizon, std::uint32_t clock) {
    layer.add(packets::DrawMode(packets::Blend::kAdd));
    for (std::int32_t i = 0; i < kStars; ++i) {
        const Star one = star(i, frame.atmosphere.sky_top, clock);
        const std::int32_t y = horizon - 160 + one.offset.y;
        for (std::int32_t x = first_sky_column(frame.camera.yaw) + one.offset.x; x < kScreenWidth;
             x += kSkyColumnWidth) {
            if (x >= 0 && y >= 0 && y < kScreenHeight) {
                layer.add(packets::Dot{{one.color, packets::Style::kSemiTransparent}, {x, y}});
            }
        }
    }
}

void draw_clouds(Layer& layer, const Frame& frame, std::int32_t horizon) {
    const std::optional<PicturePlace> clouds = find_picture(frame.data.world_pictures, picture::kClouds);
    if (!clouds) {
        return;
    }
    const SheetPlace& place = clouds->place;
    const std::int32_t top = horizon - 48, bottom = top + 64;
    const std::int32_t right = clouds->width - 1, last = clouds->height - 1;
    for (std::int32_t x = first_sky_column(frame.camera.yaw); x < kScreenWidth; x += kSkyColumnWidth) {
        layer.add(packets::GouraudTexturedQuad{.color0 = {packets::kNeutral, packets::Style::kSemiTransparent},
                                               .point0 = {x, top},
                                               .uv0 = place.uv(0, 0),
                                               .clut = place.clut(),
                                               .color1 = packets::kNeutral,
                                               .point1 = {x + kSkyColumnWidth, top},
                                               .uv1 = place.uv(right, 0),
                                               .page = place.page,
                                               .color2 = frame.atmosphere.horizon,
                                               .point2 = {x, bottom},
                                               .uv2 = place.uv(0, last),
                                               .color3 = frame.atmosphere.horizon,
                                               .point3 = {x + kSkyColumnWidth, bottom},
                                               .uv3 = place.uv(right, last)});
    }
}

void draw_billboard(Layer& layer, const Frame& frame, const Billboard& billboard, const Position& player) {
    const std::optional<PicturePlace> picture = find_picture(frame.data.world_pictures, billboard.picture);
    const std::optional<BillboardPose> pose = pose_billboard(billboard, player);
    if (!picture || !pose) {
        return;
    }
    // It is too far for the GTE's 16 bits, so the direction is projected at a quarter of its length.
    const View& view = frame.camera.view;
    const gte::Vector away = view.to_local(Position::at(billboard.x, billboard.y, pose->altitude)) + eye_offset(view);
    frame.gte.set_rotation(view.rotation);
    frame.gte.set_translation({});
    const gte::ScreenPoint center = frame.gte.rtps(gte::narrow({away.x / 4, away.y / 4, away.z / 4}));
    if (frame.gte.depth() <= frame.projection.distance() / 2 || center.x < -191 || center.x >= 512 || center.y < -191 ||
        center.y >= 416) {
        return;
    }
    const std::int32_t across = (pose->size + 10) >> 1, down = pose->size >> 1;
    const packets::Color color = mix({}, {billboard.color.r, billboard.color.g, billboard.color.b}, pose->strength);
    SheetPlace place = picture->place;
    place.page = place.page.with(packets::Blend::kAdd);
    layer.add(sheet_quad(place, {picture->width, picture->height}, {color, packets::Style::kSemiTransparent},
                         {{{center.x - across, center.y - down},
                           {center.x + across, center.y - down},
                           {center.x - across, center.y + down},
                           {center.x + across, center.y + down}}}));
}

}  // namespace

std::int32_t horizon_row(gte::Gte& gte, const Camera& camera, const Position& player) {
    const gte::Vector point = level(camera.view.to_local(player)) +
                              turned({0, 0, 4 * camera.params.curvature + camera.params.offset_z}, camera.yaw);
    gte.set_screen(kScreenWidth / 2, kScreenHeight / 2, camera.params.projection);
    gte.set_rotation(camera.view.rotation);
    gte.set_translation(camera.view.translation);
    return gte.rtps(gte::narrow(point)).y - magnitude(camera.params.offset_z) / 300;
}

Star star(std::int32_t index, packets::Color sky_top, std::uint32_t clock) {
    const std::int32_t darkness = std::clamp(384 - (sky_top.r + sky_top.g + 2 * sky_top.b), 0, 512);
    const packets::Point offset(kRandomTable[2 * index + 1], kRandomTable[2 * index + 2] & (index % 2 == 0 ? 127 : 63));
    if (index >= kStars / 2) {
        const std::int32_t gray = (8 * index + 64) * darkness >> 9;
        return {offset, {gray, gray, gray}};
    }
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

std::optional<BillboardPose> pose_billboard(const Billboard& billboard, const Position& player) {
    static constexpr std::int64_t kReach = 49152;
    const auto apart = [](std::int32_t a, std::int32_t b) {
        return static_cast<std::int32_t>(std::clamp(std::int64_t{a} - b, -kReach, kReach));
    };
    const std::int32_t x = apart(billboard.x, player.x), y = apart(billboard.y, player.y);
    const std::int64_t left = kReach * kReach - std::int64_t{x} * x - std::int64_t{y} * y;
    if (left <= 0) {
        return std::nullopt;
    }
    const auto rise = static_cast<std::int32_t>(left >> 18);
    return BillboardPose{3072 - rise, ((rise >> 4) * 3 >> 5) + 50, std::min(rise * 8, gte::kOne)};
}

void draw_sky(Frame& frame, const Position& player, std::uint32_t clock) {
    // Beyond these rows the sky is all off the screen, or all of it, and its quads would be too tall for the GPU.
    const std::int32_t horizon = std::clamp<std::int32_t>(horizon_row(frame.gte, frame.camera, player), -64, 480);
    frame.builder.set_origin({PacketOrigin::Kind::kSky});
    Layer layer(frame.builder, frame.builder.scene().sky, otz::kSky);
    draw_gradient(layer, frame.atmosphere, horizon);
    if (frame.atmosphere.stars) {
        draw_stars(layer, frame, horizon, clock);
    }
    draw_clouds(layer, frame, horizon);

    layer.move_to(otz::kBillboards);
    std::uint8_t index = 0;
    for (const Billboard& billboard : frame.data.scenery.billboards) {
        frame.builder.set_origin({PacketOrigin::Kind::kBillboard, index++});
        draw_billboard(layer, frame, billboard, player);
    }
}

}  // namespace psx::world
