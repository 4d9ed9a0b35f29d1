#include "world/sim/scenery/scenery.hpp"

namespace psx::world {
namespace {

using TextureSets = FixedList<std::uint8_t, 5>;

/// The texture sets of the segments that are near enough to show detail, the player's own first. [inferred]
TextureSets sets_in_sight(const SceneryInputs& inputs) {
    constexpr std::int32_t kReach = 4095;
    const Position& player = inputs.player.position;
    const gte::Vector ahead = inputs.center - player;
    const Position middle = player + gte::Vector{ahead.x / 2, 0, ahead.z / 2};
    TextureSets sets;
    for (const Position& point :
         {player, middle + gte::Vector{-kReach, 0, -kReach}, middle + gte::Vector{kReach, 0, -kReach},
          middle + gte::Vector{-kReach, 0, kReach}, middle + gte::Vector{kReach, 0, kReach}}) {
        const std::uint8_t set = inputs.terrain.segment(point.square()).texture_set;
        if (set < kTextureSets && 2U * set + 1 < inputs.data.texl_slot_count) {
            sets.push_back(set);
        }
    }
    return sets;
}

/// Finds the first wanted set that is not resident, and gives it a pair of pages that no wanted set is using.
/// [decomp: func_800A610C]
DetailPair* claim_pair(SceneryState& scenery, const TextureSets& wanted) {
    for (const std::uint8_t set : wanted) {
        if (scenery.detail[0].texture_set == set || scenery.detail[1].texture_set == set) {
            continue;
        }
        DetailPair* spare = nullptr;
        for (DetailPair& pair : scenery.detail) {
            const bool needed = std::find(wanted.begin(), wanted.end(), pair.texture_set) != wanted.end();
            if (!needed &&
                (spare == nullptr || (pair.texture_set == kNoTextureSet && spare->texture_set != kNoTextureSet))) {
                spare = &pair;
            }
        }
        if (spare != nullptr) {
            spare->texture_set = set;
        }
        return spare;
    }
    return nullptr;
}

/// No detail pages are loaded in flight. [decomp: func_800A47A4]
bool is_flying(const SceneryInputs& inputs) { return settled_fog(inputs.player.vehicle, inputs.context) != 0; }

}  // namespace

std::uint8_t settled_fog(std::uint8_t vehicle, TravelState context) {
    return vehicle == vehicle::kRagnarok && context != TravelState::kRagnarokLands ? SceneryState::kAirborne
                                                                                   : std::uint8_t{0};
}

void reset_scenery(SceneryState& scenery, const SceneryInputs& inputs) {
    const RenderTuning& tuning = inputs.data.tuning.render;
    scenery = {.fog = settled_fog(inputs.player.vehicle, inputs.context),
               .counters = {.pictures = tuning.first_picture_counter, .palettes = tuning.first_palette_counter},
               .viewpoint = inputs.player.position};
    if (!is_flying(inputs)) {
        const TextureSets wanted = sets_in_sight(inputs);
        claim_pair(scenery, wanted);
        claim_pair(scenery, wanted);
    }
}

void begin_scenery_frame(SceneryState& scenery, const Position& player, std::uint32_t uptime, std::uint32_t vblanks) {
    scenery.viewpoint = player;
    scenery.counters = scenery.counters.after(vblanks);
    scenery.counters.clock = uptime;
}

void advance_scenery(SceneryState& scenery, const SceneryInputs& inputs) {
    // The fog takes 60 frames to close in on a landing. On a take-off it waits 41 frames, and then lifts in 20.
    // [klavierworks]
    constexpr std::uint8_t kClimbStarts = 41;
    if (!is_flying(inputs)) {
        scenery.fog = static_cast<std::uint8_t>(approach(scenery.fog, 0, 1));
    } else if (inputs.context != TravelState::kRagnarokTakesOff ||
               (inputs.docking.running == inputs.context && inputs.docking.frame >= kClimbStarts)) {
        scenery.fog = static_cast<std::uint8_t>(approach(scenery.fog, SceneryState::kAirborne, 3));
    }

    for (DetailPair& pair : scenery.detail) {
        if (pair.countdown != 0) {
            --pair.countdown;
            return;
        }
    }
    if (!is_flying(inputs)) {
        if (DetailPair* pair = claim_pair(scenery, sets_in_sight(inputs))) {
            pair->countdown = 2 * DetailPair::kFramesPerPage;
        }
    }
}

}  // namespace psx::world
