#include "world/sim/vehicles/docking.hpp"

#include "world/sim/vehicles/boarding.hpp"
#include "world/sim/vehicles/chocobo.hpp"
#include "world/sim/vehicles/garden.hpp"
#include "world/sim/vehicles/ragnarok.hpp"

namespace psx::world {
namespace {

/// The altitude that the sequence makes for. A take-off goes half way to the ceiling. [klavierworks]
std::int32_t goal_altitude(TravelState context, const Player& player) {
    const std::int32_t ground = player.ground.altitude;
    switch (context) {
        case TravelState::kRagnarokTakesOff:
            return ground + ((kRagnarokCeiling - ground) >> 1);
        case TravelState::kRagnarokLands:
        case TravelState::kGardenLands:
            return ground;
        default:
            return player.position.altitude;
    }
}

}  // namespace

std::optional<DockingSequence> docking_sequence(TravelState context, const MotionTuning& tuning) {
    const std::array<DockingSequence, 5> sequences = {{
        {TravelState::kRagnarokLands, vehicle::kRagnarok, 61, true},      // [klavierworks]
        {TravelState::kRagnarokTakesOff, vehicle::kRagnarok, 61, false},  // [klavierworks]
        {TravelState::kChocoboDismount, vehicle::kChocobo, 64, true},     // [decomp: func_800B816C]
        {TravelState::kGardenLands, vehicle::kGarden, 31, true},          // [decomp: func_800B8230]
        {TravelState::kGardenTakesOff, vehicle::kGarden, tuning.garden_take_off_frames, false},  // [ours]
    }};
    for (const DockingSequence& sequence : sequences) {
        if (sequence.context == context) {
            return sequence;
        }
    }
    return std::nullopt;
}

bool begin_docking(Docking& docking, Player& player, const DockingSequence& sequence, const Surroundings& around) {
    const std::optional<Position> spot = sequence.ends_on_foot ? find_step_off(player, around) : player.position;
    const std::optional<Boarding> transfer = spot ? std::nullopt : find_transfer(player, around);
    if (player.vehicle != sequence.vehicle || !(spot || transfer)) {
        return false;
    }
    // The step is rounded toward zero, and is added once more often than it was divided for.
    const std::int32_t climb = goal_altitude(sequence.context, player) - player.position.altitude;
    docking = {.running = sequence.context,
               .step = climb / std::max(sequence.frames - 1, 1),
               .spot = spot.value_or(player.position),
               .next_vehicle = transfer ? transfer->object : kNoObject};
    player.velocity = 0;
    return true;
}

void advance_docking(Docking& docking, Player& player, Objects& objects, ChocoboRun& chocobo) {
    constexpr std::int32_t kWingRate = 8;       // [klavierworks]
    constexpr std::int32_t kDismountRate = 12;  // [decomp: func_800B816C]
    player.position = player.position + gte::Vector{0, docking.step, 0};
    ++docking.frame;
    Instance* ship = objects.in(Role::kRagnarok);
    if (docking.running == TravelState::kChocoboDismount) {
        play_dismount(chocobo, player, objects, kDismountRate * docking.frame);
    } else if (player.vehicle == vehicle::kRagnarok && ship != nullptr) {
        const std::int32_t done = std::min(kWingRate * docking.frame, kWingsFolded);
        ship->clip_time =
            static_cast<std::uint16_t>(docking.running == TravelState::kRagnarokLands ? done : kWingsFolded - done);
    }
}

void finish_docking(const Docking& docking, Player& player, Objects& objects) {
    Instance* ship = objects.in(Role::kRagnarok);
    Instance* garden = objects.in(Role::kGarden);
    if (docking.running == TravelState::kRagnarokLands && ship != nullptr) {
        // The ship stands on the ground, whatever its steps have added up to. [klavierworks]
        ship->move_to(player.position.at_altitude(player.ground.altitude));
    } else if (docking.running == TravelState::kGardenLands && garden != nullptr) {
        // Only the body takes the last step, so the ring stays one step behind. [decomp: func_800B8230]
        garden->move_to(player.position);
    } else if (docking.running == TravelState::kGardenTakesOff &&
               !garden_reaches(player.position.altitude, player.ground)) {
        // A landing can end below sea level, from where the Garden's probes would never see the land again. [ours]
        player.position = player.position.at_altitude(0);
    }
}

}  // namespace psx::world
