// The contexts in which a vehicle is on its way up or down. A script can start one as well as the Cross button can.
#include <psxworld/world/camera/camera.hpp>
#include <psxworld/world/vehicles/boarding.hpp>
#include <psxworld/world/vehicles/chocobo.hpp>
#include <psxworld/world/vehicles/following.hpp>
#include <psxworld/world/vehicles/ragnarok.hpp>
#include <psxworld/world/vehicles/travel.hpp>

namespace psx::world {
namespace {

struct Sequence {
    Context context;
    std::uint8_t vehicle;
    std::uint8_t frames;
    bool ends_on_foot;
};

std::optional<Sequence> sequence_of(Context context, const MotionStandIns& choices) {
    const std::array<Sequence, 5> sequences = {{
        {Context::kRagnarokLands, vehicle::kRagnarok, 61, true},
        {Context::kRagnarokTakesOff, vehicle::kRagnarok, 61, false},
        {Context::kChocoboDismount, vehicle::kChocobo, 64, true},
        {Context::kGardenLands, vehicle::kGarden, 31, true},
        {Context::kGardenTakesOff, vehicle::kGarden, choices.garden_take_off_frames, false},
    }};
    for (const Sequence& sequence : sequences) {
        if (sequence.context == context) {
            return sequence;
        }
    }
    return std::nullopt;
}

/// The altitude that the sequence makes for.
std::int32_t goal_altitude(Context context, const Player& player) {
    const std::int32_t ground = player.ground.altitude;
    switch (context) {
        case Context::kRagnarokTakesOff:
            return ground + ((kRagnarokCeiling - ground) >> 1);
        case Context::kRagnarokLands:
        case Context::kGardenLands:
            return ground;
        default:
            return player.position.altitude;
    }
}

bool begin_docking(State& state, Stage& stage, const Sequence& sequence) {
    Player& player = state.player;
    const std::optional<Position> spot =
        sequence.ends_on_foot ? find_step_off(state, stage.terrain(state)) : player.position;
    if (player.vehicle != sequence.vehicle || !spot) {
        return false;
    }
    const std::int32_t climb = goal_altitude(sequence.context, player) - player.position.altitude;
    state.docking = {.running = sequence.context,
                     .step = climb / std::max(sequence.frames - 1, 1),
                     .spot = *spot,
                     .camera_mode = state.docking.camera_mode};
    player.velocity = 0;
    if (sequence.context == Context::kChocoboDismount) {
        start_path_search(state);
    }
    return true;
}

void advance_clips(State& state) {
    constexpr std::int32_t kWingRate = 8, kDismountRate = 12;
    const std::int32_t frames = state.docking.frame;
    Instance* ship = state.objects.in(Slot::kRagnarok);
    if (state.context == Context::kChocoboDismount) {
        play_dismount(state, kDismountRate * frames);
    } else if (state.player.vehicle == vehicle::kRagnarok && ship != nullptr) {
        const std::int32_t done = std::min(kWingRate * frames, kWingsFolded);
        ship->clip_time =
            static_cast<std::uint16_t>(state.context == Context::kRagnarokLands ? done : kWingsFolded - done);
    }
}

void finish_docking(State& state, Stage& stage, const Sequence& sequence) {
    Player& player = state.player;
    if (sequence.ends_on_foot) {
        if (player.vehicle != vehicle::kChocobo) {
            player.position = player.position.at_altitude(player.ground.altitude);
            state.camera.mode = player.vehicle == vehicle::kRagnarok ? state.docking.camera_mode : 0;
        }
        // Once for the vehicle that stays, and once for the leader.
        copy_pose_to_slots(state);
        step_off(state, stage, state.docking.spot);
        copy_pose_to_slots(state);
    }
    state.context = Context::kFree;
    state.docking.running = Context::kFree;
}

}  // namespace

void advance_docking(State& state, Stage& stage) {
    const MotionStandIns& choices = stage.data.stand_ins.motion;
    Docking& docking = state.docking;
    const std::optional<Sequence> sequence = sequence_of(state.context, choices);
    if (!sequence) {
        docking.running = Context::kFree;
        return;
    }
    if (docking.running != state.context && !begin_docking(state, stage, *sequence)) {
        state.context = Context::kFree;
        docking.running = Context::kFree;
        return;
    }
    state.player.position = state.player.position + gte::Vector{0, docking.step, 0};
    if (sequence->vehicle == vehicle::kRagnarok) {
        film_ragnarok_docking(state, choices);
    }
    ++docking.frame;
    advance_clips(state);
    if (docking.frame >= sequence->frames) {
        finish_docking(state, stage, *sequence);
    }
}

}  // namespace psx::world
