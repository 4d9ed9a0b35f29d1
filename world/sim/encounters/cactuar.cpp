#include "world/sim/encounters/cactuar.hpp"

#include "world/sim/objects/spawning.hpp"

namespace psx::world {
namespace {

constexpr bool is_up(CactuarPhase phase) { return phase != CactuarPhase::kSeeking && phase != CactuarPhase::kHidden; }

bool is_met(const Instance& cactuar, const Player& player) {
    constexpr std::int32_t kReach = 200;
    const gte::Vector d = cactuar.position() - player.position;
    return player.vehicle_class() == VehicleClass::kFoot && cactuar.in_range &&
           std::max(magnitude(d.x), magnitude(d.z)) < kReach && d.x * d.x + d.z * d.z < kReach * kReach;
}

/// A random spot east and south of the home, if it is desert and not on the player's own triangle.
std::optional<Position> draw_spot(const Position& home, Generator generator_a, const Player& player,
                                  const Terrain& terrain, const SquareBox& loaded) {
    constexpr std::int32_t kStride = 16;
    const std::int32_t east = kStride * generator_a.next();
    const std::int32_t south = kStride * generator_a.next();
    const Position spot = home + gte::Vector{east, 0, -south};
    const std::optional<Ground> ground =
        loaded.contains(spot.square()) ? terrain.ground_at(spot, player.recent) : std::nullopt;
    if (!ground || ground->type != ground::kDesert || ground->triangle == player.ground.triangle) {
        return std::nullopt;
    }
    return spot.at_altitude(ground->altitude);
}

/// If the Cactuar is in `phase`, counts a frame of it, goes on to `next` after `frames` of them, and returns true.
bool spend_frame(Encounters& encounters, CactuarPhase phase, std::uint16_t frames, CactuarPhase next) {
    if (encounters.cactuar_phase != phase) {
        return false;
    }
    if (++encounters.cactuar_timer >= frames) {
        encounters.cactuar_phase = next;
        encounters.cactuar_timer = 0;
    }
    return true;
}

}  // namespace

void add_cactuar(Encounters& encounters, Objects& objects, bool owned, const GameData& data, Reporter& reporter) {
    std::int8_t index = kNoObject;
    if (data.scenery.extended) {
        index = objects.find_model(model::kJumboCactuar);
    } else if (!owned) {
        index = add_object(objects, data, reporter, model::kJumboCactuar);
    }
    Instance* cactuar = objects.at(index);
    if (cactuar == nullptr) {
        return;
    }
    if (!data.scenery.extended) {
        cactuar->move_to(Position::of(data.tuning.director.cactuar_home));
    }
    cactuar->shown = false;
    encounters.cactuar = owned ? kNoObject : index;
    encounters.cactuar_home = cactuar->position();
}

CactuarFrame advance_cactuar(Encounters& encounters, Objects& objects, Generator generator_a, const Player& player,
                             const Terrain& terrain, const SquareBox& loaded) {
    using enum CactuarPhase;
    constexpr std::uint16_t kFramesPerPhase = 30, kFramesHidden = 60;
    Instance* cactuar = objects.at(encounters.cactuar);
    if (cactuar == nullptr) {
        return {};
    }
    if (is_up(encounters.cactuar_phase) && is_met(*cactuar, player)) {
        return {.battle = true};
    }
    if (encounters.cactuar_phase == kSeeking) {
        if (const std::optional<Position> spot =
                draw_spot(encounters.cactuar_home, generator_a, player, terrain, loaded)) {
            cactuar->move_to(*spot);
            cactuar->rotation = {};
            encounters.cactuar_phase = kRising;
            encounters.cactuar_timer = 0;
        }
    }
    // A phase that begins in this frame also counts this frame.
    const bool rising = spend_frame(encounters, kRising, kFramesPerPhase, kStanding);
    spend_frame(encounters, kStanding, kFramesPerPhase, kSinking);
    const bool sinking = spend_frame(encounters, kSinking, kFramesPerPhase, kHidden);
    spend_frame(encounters, kHidden, kFramesHidden, kSeeking);
    cactuar->shown = is_up(encounters.cactuar_phase);
    return {.stirs_dust = rising || sinking};
}

}  // namespace psx::world
