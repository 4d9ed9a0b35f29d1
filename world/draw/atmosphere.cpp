#include "world/draw/atmosphere.hpp"

#include "world/draw/scene.hpp"

namespace psx::world {
namespace {

/// Zone 1 exists at one stage of the story only, and zone 3 has stars.
constexpr std::size_t kStoryZone = 1, kNightZone = 3;
constexpr std::uint8_t kStoryZoneStage = 4;

/// In units of 32. The game does not look across the map's seams here.
std::int32_t distance_to_zone(const Zone& zone, const Position& point) {
    const auto apart = [](std::int32_t center, std::int32_t at) {
        return (std::clamp<std::int32_t>(center, -0x80000, 0x80000) - at) >> 5;
    };
    const std::int32_t x = apart(zone.x, point.x), y = apart(zone.y, point.y);
    return gte::square_root0(x * x + y * y);
}

Atmosphere blend_zones(gte::Gte& gte, const Zone& from, const Zone& to, std::int32_t weight) {
    const auto blend = [&](const gte::ShortVector& a, const gte::Vector& b) {
        gte.set_far_vector(b);
        gte.set_factor(weight);
        return gte.intpl(a);
    };
    const auto color = [&](PaddedColor Zone::*which) {
        const PaddedColor a = from.*which, b = to.*which;
        const gte::Vector c = blend({a.r, a.g, a.b}, {b.r, b.g, b.b});
        return packets::Color(c.x, c.y, c.z);
    };
    Atmosphere atmosphere = {color(&Zone::ambient), color(&Zone::tint), color(&Zone::sky_top), color(&Zone::sky_middle),
                             color(&Zone::horizon)};
    for (std::size_t i = 0; i < 3; ++i) {
        const auto& a = from.light_colors.rows[i];
        const auto& b = to.light_colors.rows[i];
        const gte::ShortVector row = gte::narrow(blend({a[0], a[1], a[2]}, {b[0], b[1], b[2]}));
        atmosphere.light_colors.rows[i] = {row.x, row.y, row.z};
    }
    return atmosphere;
}

}  // namespace

Atmosphere atmosphere_at(gte::Gte& gte, const GameData& data, const Position& point, std::uint8_t story_stage) {
    const Zone& usual = data.zones.empty() ? data.tuning.render.zone : data.zones[0];
    for (std::size_t i = (story_stage & kStageBits) == kStoryZoneStage ? kStoryZone : kStoryZone + 1;
         i < data.zones.size(); ++i) {
        const std::int32_t distance = distance_to_zone(data.zones[i], point);
        const std::int32_t radius = data.zones[i].radius >> 5;
        if (distance < radius) {
            Atmosphere atmosphere = blend_zones(gte, data.zones[i], usual, distance * (gte::kOne / radius));
            atmosphere.stars = i == kNightZone;
            return atmosphere;
        }
    }
    return blend_zones(gte, usual, usual, 0);
}

FogSlots fog_slots(const SceneryState& scenery, const RenderTuning& tuning) {
    FogSlots slots{};
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const std::int32_t span = tuning.airborne_fog_slots[i] - tuning.fog_slots[i];
        slots[i] = static_cast<std::int16_t>(tuning.fog_slots[i] + span * scenery.fog / SceneryState::kAirborne);
    }
    return slots;
}

FogSlots fog_behind_player(FogSlots slots, const Camera& camera) {
    constexpr std::int32_t kUsualDistance = 7168;
    const std::int32_t shift =
        camera.ride_track != 0 ? (-camera.params.offset_z - kUsualDistance) / otz::kDepthPerSlot : 0;
    for (std::int16_t& slot : slots) {
        slot = static_cast<std::int16_t>(std::clamp(slot + shift, otz::kNearest, otz::kFarthest));
    }
    return slots;
}

Haze::Haze(const FogSlots& slots) {
    // The haze starts this far before the fog does.
    constexpr std::int32_t kLead = 1024;
    start_ = otz::kDepthPerSlot * slots.front() - kLead;
    rate_ = gte::kOne * gte::kOne / (otz::kDepthPerSlot * slots.back() - start_);
}

}  // namespace psx::world
