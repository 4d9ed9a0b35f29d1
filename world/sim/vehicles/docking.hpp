// Take-offs, landings and getting off the chocobo. Each is a travel state that lasts a fixed number of frames. A script
// can start such a sequence as well as the Cross button can.
#pragma once

#include <cstdint>
#include <optional>

#include "world/data/motion_tuning.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/vehicles/player.hpp"
#include "world/sim/vehicles/surroundings.hpp"
#include "world/sim/vehicles/vehicles_state.hpp"

namespace psx::world {

struct DockingSequence {
    TravelState context = TravelState::kFree;
    /// The vehicle that the player must be in.
    std::uint8_t vehicle = 0;
    std::uint8_t frames = 0;
    bool ends_on_foot = false;
};

/// The sequence that a travel state stands for, if it stands for any.
std::optional<DockingSequence> docking_sequence(TravelState context, const MotionTuning& tuning);

/// Stops the vehicle and plans the sequence. Returns false, and changes nothing, if the player is in another vehicle or
/// has nowhere to step off.
bool begin_docking(Docking& docking, Player& player, const DockingSequence& sequence, const Surroundings& around);

/// One frame of the sequence: raises or lowers the vehicle, and plays the Ragnarok's or the chocobo's animation.
void advance_docking(Docking& docking, Player& player, Objects& objects, ChocoboRun& chocobo);

/// After the last frame: gives the vehicle the altitude at which the sequence leaves it.
void finish_docking(const Docking& docking, Player& player, Objects& objects);

}  // namespace psx::world
