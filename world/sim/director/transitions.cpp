#include "world/sim/director/transitions.hpp"

#include <new>

#include "world/sim/director/arrival.hpp"
#include "world/sim/director/parts.hpp"
#include "world/sim/director/saved_poses.hpp"
#include "world/sim/script/scripts.hpp"
#include "world/sim/vehicles/boarding.hpp"

namespace psx::world {
namespace {

void lock_input(DirectorState& director, EntryMode mode) {
    director.phase = Phase::kWorld;
    director.lock = mode == EntryMode::kFromMenu ? kMenuEntryLock : kEntryLock;
    director.fade = director.lock;
}

/// What every exit does.
void save_world(State& state, const GameData& data, ExitMode mode) {
    save_world_block(state.save.world, state.player, state.objects, state.camera, mode);
    state.save.refill_steps = state.director.draw_point.steps;
    state.save.location = read_u8(data.section(Section::kLocations), state.player.position.square().segment());
    state.windows = {};
}

void hand_to_field(State& state, Runtime& runtime, std::uint16_t entrance) {
    save_world(state, runtime.data, ExitMode::kToField);
    state.director.entrance = entrance;
    runtime.events.push_back({EventKind::kField, entrance});
    show_placeholder(state, Phase::kField);
}

}  // namespace

std::uint16_t variants_of(const SaveData& save) {
    // Each bit stands for a group of segments that replace_segment() swaps.
    constexpr std::array<std::uint16_t, 5> kByStage = {0x11D, 0x10D, 0x101, 0x100, 0x180};
    constexpr std::uint16_t kPrisonVariant = 0x40;
    const std::size_t stage = save.stage & kStageBits;
    return (stage < kByStage.size() ? kByStage[stage] : 0) |
           ((save.world_flags & kPrisonRaised) != 0 ? kPrisonVariant : 0);
}

void enter(State& state, Runtime& runtime, const Start& start) {
    // The State is built in place, because an assignment would put a second State on the console's stack.
    new (&state) State();
    state.save = start.save;
    state.random_a = Random::seeded(start.seed_a);
    state.random_b = Random::seeded(start.seed_b);
    state.variants = variants_of(state.save);

    DirectorState& director = state.director;
    director.rules = start.rules;
    director.uptime = start.seed_a;
    director.last_scene = start.last_scene;
    director.battle_result = start.battle_result;
    director.checkpoint = start;
    director.draw_point.steps = state.save.refill_steps;
    // No save holds the seed of the fields' generator, so the count of steps stands in for it. [ours]
    director.draw_point.field_seed = state.save.steps;
    lock_input(director, start.mode);

    Transfer& transfer = state.save.world.transfer;
    transfer.vehicle = start.vehicle != kNone ? start.vehicle : transfer.vehicle;
    if (start.mode == EntryMode::kFromField) {
        transfer = {static_cast<std::uint8_t>(start.mode), transfer.vehicle, {start.landing, start.destination}};
    }
    const Arrival arrival = arrival_of(start, runtime.data, runtime.reporter);
    // The spawn script may test these.
    state.player.vehicle = arrival.vehicle;
    state.player.position = Position::at(arrival.position.x, arrival.position.y);
    for (const Spawn spawn : find_spawns(script_context(state, runtime))) {
        spawn_object(state.objects, state.save, runtime.data, runtime.reporter, spawn);
    }
    arrive(state, runtime, arrival);
    director.outside = state.player.position;
    reset_scenery(state.scenery, scenery_inputs(state, runtime));
}

Start return_start(const State& state, EntryMode mode) {
    const DirectorState& director = state.director;
    const auto seed = static_cast<std::uint8_t>(director.uptime);
    return {.save = state.save,
            .mode = mode,
            .rules = director.rules,
            .seed_a = seed,
            .seed_b = seed,
            .encounters = director.checkpoint.encounters,
            .last_scene = director.last_scene,
            .battle_result = director.battle_result};
}

void reenter(State& state, Runtime& runtime, const Start& start) {
    const DirectorState before = state.director;
    enter(state, runtime, start);
    DirectorState& director = state.director;
    director.checkpoint = before.checkpoint;
    director.uptime = before.uptime;
    director.draw_point.field_seed = before.draw_point.field_seed;
    if (start.mode == EntryMode::kFromBattle) {
        director.encounters.meter = before.encounters.meter;
        director.encounters.danger = before.encounters.danger;
        director.outside = before.outside;
    }
}

void resume_from_menu(State& state) {
    const auto seed = static_cast<std::uint8_t>(state.director.uptime);
    state.random_a = Random::seeded(seed);
    state.random_b = Random::seeded(seed);
    lock_input(state.director, EntryMode::kFromMenu);
}

void leave_for_field(State& state, Runtime& runtime, std::uint16_t entrance) {
    constexpr std::uint8_t kOtherInterior = 17;
    SaveData& save = state.save;
    const bool has_interior = state.player.vehicle == vehicle::kGarden || state.player.vehicle == vehicle::kRagnarok;
    if (has_interior && (entrance == kOtherInterior || entrance == kRagnarokInterior || entrance == kGardenInterior)) {
        save.world_flags =
            static_cast<std::uint8_t>((save.world_flags & ~kCannotPark) |
                                      (can_park(state.player, surroundings(state, runtime)) ? 0 : kCannotPark));
    }
    save.world.set_was_on_trigger(state.player.ground.is_trigger());
    save.world.vars[1] = 0;
    hand_to_field(state, runtime, entrance);
}

void end_ride(State& state, Runtime& runtime, std::uint8_t entrance) { hand_to_field(state, runtime, entrance); }

void leave_for_battle(State& state, Runtime& runtime, std::uint16_t scene) {
    save_world(state, runtime.data, ExitMode::kToBattle);
    state.director.last_scene = scene;
    runtime.events.push_back({EventKind::kBattle, scene});
    show_placeholder(state, Phase::kBattle);
}

void leave_for_menu(State& state, Runtime& runtime) {
    save_world(state, runtime.data, ExitMode::kToMenu);
    state.director.phase = Phase::kFadingToMenu;
    state.director.fade = 0;
}

void show_placeholder(State& state, Phase phase) {
    state.director.phase = phase;
    state.director.choice = 0;
    state.director.fade = 0;
}

}  // namespace psx::world
