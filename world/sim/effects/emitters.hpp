// What the player's vehicle throws up from the ground that it is on.
#pragma once

#include "world/sim/core/travel_state.hpp"
#include "world/sim/effects/particles.hpp"
#include "world/sim/trains/trains_state.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

/// What the emitters look at.
struct EmitterInputs {
    const Player& player;
    const Objects& objects;
    TravelState context = TravelState::kFree;
    Angle camera_yaw;
    /// The line that the player rides, or null.
    const TrainLine* ridden_line = nullptr;
};

/// Once a frame, after place_objects(): adds particles to the pools, with draws from generator A.
void emit_effects(const ParticlePools& pools, const EmitterInputs& inputs);

}  // namespace psx::world
