// The colors of the light and the sky at the player, and how deep the fog lies.
#pragma once

#include <cstdint>

#include <psxworld/gpu/packets/fields.hpp>
#include <psxworld/gte/gte.hpp>
#include "world/data/game_data.hpp"
#include "world/data/save_data.hpp"
#include "world/draw/gpu_port.hpp"
#include "world/sim/camera/camera_state.hpp"
#include "world/sim/scenery/scenery_state.hpp"

namespace psx::world {

struct Atmosphere {
    packets::Color ambient, tint, sky_top, sky_middle, horizon;
    gte::Matrix light_colors;
    bool stars = false;
};

/// The first color zone that holds the point, faded toward the default zone. `story_stage` is SaveData::stage.
Atmosphere atmosphere_at(gte::Gte& gte, const GameData& data, const Position& point, std::uint8_t story_stage);

/// Between the two presets. They are in order, and slots of the world.
FogSlots fog_slots(const Camera& camera, const SceneryState& scenery, const RenderTuning& tuning);

/// The palettes fade to gray. Haze turns the light into the horizon's color over the same depths, so that the two
/// together fade to the sky.
class Haze {
public:
    explicit Haze(const FogSlots& slots);

    /// In 0..4096.
    std::int32_t at(std::int32_t depth) const {
        return depth <= start_ ? 0 : std::min((depth - start_) * rate_ >> 12, gte::kOne);
    }

private:
    std::int32_t start_, rate_;
};

constexpr packets::Color mix(packets::Color from, packets::Color to, std::int32_t weight) {
    return {from.r + ((to.r - from.r) * weight >> 12), from.g + ((to.g - from.g) * weight >> 12),
            from.b + ((to.b - from.b) * weight >> 12)};
}

/// 128 is 1.
constexpr packets::Color modulate(packets::Color a, packets::Color b) {
    return {std::min(a.r * b.r >> 7, 255), std::min(a.g * b.g >> 7, 255), std::min(a.b * b.b >> 7, 255)};
}

}  // namespace psx::world
