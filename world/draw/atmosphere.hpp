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

/// The colors of the first zone that holds the point, faded toward the default zone's by the point's distance from the
/// zone's center. `story_stage` is SaveData::stage. [decomp: func_800A8C1C]
Atmosphere atmosphere_at(gte::Gte& gte, const GameData& data, const Position& point, std::uint8_t story_stage);

/// The slots in force: one of the two presets [decomp: func_800A63F0], or a blend of both while the Ragnarok takes off
/// or lands [inferred].
FogSlots fog_slots(const SceneryState& scenery, const RenderTuning& tuning);

/// The camera that films a ride can be at any distance from the player. This moves the fog so that it stays as far
/// beyond the player as usual. [ours]
FogSlots fog_behind_player(FogSlots slots, const Camera& camera);

/// The game's fog fades the palettes to gray. Our haze also fades the light to the horizon's color over the same
/// depths, so that distant land melts into the sky. [ours]
class Haze {
public:
    /// No haze at any depth.
    Haze() = default;
    explicit Haze(const FogSlots& slots);

    /// The share of the horizon's color at that depth, in 0..4096.
    std::int32_t at(std::int32_t depth) const {
        return depth <= start_ ? 0 : std::min((depth - start_) * rate_ >> 12, gte::kOne);
    }

private:
    std::int32_t start_ = INT32_MAX, rate_ = 0;
};

/// `weight` is the share of `to`, in 4096ths.
constexpr packets::Color mix(packets::Color from, packets::Color to, std::int32_t weight) {
    return {from.r + ((to.r - from.r) * weight >> 12), from.g + ((to.g - from.g) * weight >> 12),
            from.b + ((to.b - from.b) * weight >> 12)};
}

/// Multiplies two colors as the GPU does, so that 128 changes nothing.
constexpr packets::Color modulate(packets::Color a, packets::Color b) {
    return {std::min(a.r * b.r >> 7, 255), std::min(a.g * b.g >> 7, 255), std::min(a.b * b.b >> 7, 255)};
}

}  // namespace psx::world
