#include "world/draw/billboards.hpp"

namespace psx::world {
namespace {

void draw_billboard(Layer& layer, const Frame& frame, const Billboard& billboard, const Position& player) {
    const std::optional<PicturePlace> picture = find_picture(frame.data.world_pictures, billboard.picture);
    const std::optional<BillboardPose> pose = pose_billboard(billboard, player);
    if (!picture || !pose) {
        return;
    }
    // The billboard is too far away for the GTE's 16 bits, so we project a point a quarter of the way there.
    const View& view = frame.camera.view;
    const gte::Vector away = view.to_local(Position::at(billboard.x, billboard.y, pose->altitude)) + eye_offset(view);
    frame.gte.set_rotation(view.rotation);
    frame.gte.set_translation({});
    constexpr std::int32_t kMargin = 192;
    const gte::ScreenPoint center = frame.gte.rtps(gte::narrow({away.x / 4, away.y / 4, away.z / 4}));
    if (frame.gte.depth() <= frame.projection.distance() / 2 || center.x < -kMargin + 1 ||
        center.x >= kScreenWidth + kMargin || center.y < -kMargin + 1 || center.y >= kScreenHeight + kMargin) {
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

void draw_billboards(Layer& layer, const Frame& frame, const Position& player) {
    layer.move_to(otz::kBillboards);
    std::uint8_t index = 0;
    for (const Billboard& billboard : frame.data.scenery.billboards) {
        frame.builder.set_origin({PacketOrigin::Kind::kBillboard, index++});
        draw_billboard(layer, frame, billboard, player);
    }
}

}  // namespace psx::world
