#include "world/sim/vehicles/docking.hpp"

#include "world/sim/vehicles/boarding.hpp"
#include "world/sim/vehicles/chocobo.hpp"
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
    if (player.vehicle != sequence.vehicle || !spot) {
        return false;
    }
    const std::int32_t climb = goal_altitude(sequence.context, player) - player.position.altitude;
    docking = {.running = sequence.context,
               .step = climb / std::max(sequence.frames - 1, 1),
               .spot = *spot,
               .camera_mode = docking.camera_mode};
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

}  // namespace psx::world
