// The contexts in which a vehicle is on its way up or down. A script can start one as well as the Cross button can.
#include "world/sim/camera/camera.hpp"
#include "world/sim/vehicles/boarding.hpp"
#include "world/sim/vehicles/chocobo.hpp"
#include "world/sim/vehicles/following.hpp"
#include "world/sim/vehicles/ragnarok.hpp"
#include "world/sim/vehicles/travel.hpp"

namespace psx::world {
namespace {

struct Sequence {
    TravelState context;
    std::uint8_t vehicle;
    std::uint8_t frames;
    bool ends_on_foot;
};

std::optional<Sequence> sequence_of(TravelState context, const MotionTuning& choices) {
    const std::array<Sequence, 5> sequences = {{
        {TravelState::kRagnarokLands, vehicle::kRagnarok, 61, true},
        {TravelState::kRagnarokTakesOff, vehicle::kRagnarok, 61, false},
        {TravelState::kChocoboDismount, vehicle::kChocobo, 64, true},
        {TravelState::kGardenLands, vehicle::kGarden, 31, true},
        {TravelState::kGardenTakesOff, vehicle::kGarden, choices.garden_take_off_frames, false},
    }};
    for (const Sequence& sequence : sequences) {
        if (sequence.context == context) {
            return sequence;
        }
    }
    return std::nullopt;
}

/// The altitude that the sequence makes for.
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

bool begin_docking(State& state, Runtime& runtime, const Sequence& sequence) {
    Player& player = state.player;
    const std::optional<Position> spot =
        sequence.ends_on_foot ? find_step_off(state, runtime.terrain(state)) : player.position;
    if (player.vehicle != sequence.vehicle || !spot) {
        return false;
    }
    const std::int32_t climb = goal_altitude(sequence.context, player) - player.position.altitude;
    state.docking = {.running = sequence.context,
                     .step = climb / std::max(sequence.frames - 1, 1),
                     .spot = *spot,
                     .camera_mode = state.docking.camera_mode};
    player.velocity = 0;
    if (sequence.context == TravelState::kChocoboDismount) {
        start_path_search(state);
    }
    return true;
}

void advance_clips(State& state) {
    constexpr std::int32_t kWingRate = 8, kDismountRate = 12;
    const std::int32_t frames = state.docking.frame;
    Instance* ship = state.objects.in(Slot::kRagnarok);
    if (state.context == TravelState::kChocoboDismount) {
        play_dismount(state, kDismountRate * frames);
    } else if (state.player.vehicle == vehicle::kRagnarok && ship != nullptr) {
        const std::int32_t done = std::min(kWingRate * frames, kWingsFolded);
        ship->clip_time =
            static_cast<std::uint16_t>(state.context == TravelState::kRagnarokLands ? done : kWingsFolded - done);
    }
}

void finish_docking(State& state, Runtime& runtime, const Sequence& sequence) {
    Player& player = state.player;
    if (sequence.ends_on_foot) {
        if (player.vehicle != vehicle::kChocobo) {
            player.position = player.position.at_altitude(player.ground.altitude);
            state.camera.mode = player.vehicle == vehicle::kRagnarok ? state.docking.camera_mode : 0;
        }
        // Once for the vehicle that stays, and once for the leader.
        copy_pose_to_slots(state);
        step_off(state, runtime, state.docking.spot);
        copy_pose_to_slots(state);
    }
    state.context = TravelState::kFree;
    state.docking.running = TravelState::kFree;
}

}  // namespace

void advance_docking(State& state, Runtime& runtime) {
    const MotionTuning& choices = runtime.data.tuning.motion;
    Docking& docking = state.docking;
    const std::optional<Sequence> sequence = sequence_of(state.context, choices);
    if (!sequence) {
        docking.running = TravelState::kFree;
        return;
    }
    if (docking.running != state.context && !begin_docking(state, runtime, *sequence)) {
        state.context = TravelState::kFree;
        docking.running = TravelState::kFree;
        return;
    }
    state.player.position = state.player.position + gte::Vector{0, docking.step, 0};
    if (sequence->vehicle == vehicle::kRagnarok) {
        film_ragnarok_docking(state, choices);
    }
    ++docking.frame;
    advance_clips(state);
    if (docking.frame >= sequence->frames) {
        finish_docking(state, runtime, *sequence);
    }
}

}  // namespace psx::world
