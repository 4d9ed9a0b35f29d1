#include "world/sim/director/encounters.hpp"

namespace psx::world {
namespace {

constexpr std::size_t kScenesPerSet = 8;

constexpr std::size_t pick_formation(std::int32_t draw) {
    constexpr std::array<std::uint8_t, kScenesPerSet> kWeights = {37, 37, 37, 37, 36, 36, 24, 12};
    std::size_t slot = 0;
    while (draw > kWeights[slot]) {
        draw -= kWeights[slot++];
    }
    return slot;
}

std::optional<std::uint16_t> roll_in_set(State& state, const GameData& data, Reporter& reporter, std::size_t set) {
    // The two differ in the game too.
    constexpr std::size_t kFirstLateRate = 81, kFirstLateScenes = 80;
    constexpr std::uint8_t kLateStage = 4;
    Encounters& encounters = state.director.encounters;
    encounters.danger = static_cast<std::uint8_t>(encounters.danger + (state.player.moved >> 3));
    const bool late = (state.save.stage & kStageBits) == kLateStage;
    const std::uint8_t rate = late && set >= kFirstLateRate
                                  ? read_u8(data.section(Section::kLateEncounterRates), set - kFirstLateRate)
                                  : read_u8(data.section(Section::kEncounterRates), set);
    if (state.random_a.next() >= encounters.danger + rate) {
        return std::nullopt;
    }
    const bool late_scenes = late && set >= kFirstLateScenes;
    const Section section = late_scenes ? Section::kLateEncounterScenes : Section::kEncounterScenes;
    const std::size_t first = 2 * kScenesPerSet * (late_scenes ? set - kFirstLateScenes : set);
    if (!holds(data.section(section), first, 2 * kScenesPerSet)) {
        PartReporter{reporter, GameFile::kWmset, static_cast<std::int32_t>(section)}.warn(
            first, "an encounter set's battles are missing");
        return std::nullopt;
    }
    const auto pick = [&] {
        return read_u16(data.section(section), first + 2 * pick_formation(state.random_b.next()));
    };
    encounters.danger = 0;
    const std::uint16_t scene = pick();
    return scene != state.director.last_scene ? scene : pick();
}

void surface_cactus(State& state, Runtime& runtime, Instance& cactus) {
    constexpr std::int32_t kStride = 16;
    const std::int32_t east = kStride * state.random_a.next();
    const std::int32_t south = kStride * state.random_a.next();
    const Position spot = state.director.encounters.cactus_home + gte::Vector{east, 0, -south};
    // Ground further off would have to be read from the disc, for something that nobody sees.
    if (!SquareBox::around(state.camera.view.center, kDrawReach).contains(spot.square())) {
        return;
    }
    const std::optional<Ground> found = runtime.terrain(state).ground_at(spot);
    if (found && found->type == ground::kDesert) {
        cactus.move_to(spot.at_altitude(found->altitude));
        cactus.shown = true;
    }
}

}  // namespace

std::optional<std::uint16_t> roll_encounter(State& state, const GameData& data, Reporter& reporter) {
    constexpr std::uint16_t kFullMeter = 256;
    const Player& player = state.player;
    const std::uint8_t abilities = state.save.party_abilities;
    if ((abilities & kNoEncounters) != 0 || player.vehicle_class() != VehicleClass::kFoot || player.moved == 0 ||
        player.ground.type == ground::kRailway || player.ground.type == ground::kRoad) {
        return std::nullopt;
    }
    const std::uint8_t region = read_u8(data.section(Section::kRegions), player.position.square().segment());
    const Bytes sets = data.section(Section::kEncounterSets);
    const std::size_t end = std::min<std::size_t>(read_u32(sets, 0), sets.size());
    std::uint16_t& meter = state.director.encounters.meter;
    for (std::size_t at = 4; at + 4 <= end; at += 4) {
        if (sets[at] != region || sets[at + 1] != player.ground.type) {
            continue;
        }
        meter = static_cast<std::uint16_t>(meter + ((abilities & kHalfEncounters) != 0 ? 4 : 16));
        if (meter <= kFullMeter) {
            continue;
        }
        meter = 0;
        if (const std::optional<std::uint16_t> scene = roll_in_set(state, data, reporter, read_u16(sets, at + 2))) {
            return scene;
        }
    }
    return std::nullopt;
}

void bury_cactus(State& state) {
    Encounters& encounters = state.director.encounters;
    for (std::int8_t i = 0; i < state.objects.count && encounters.cactus == kNoObject; ++i) {
        if (Instance& object = state.objects.table[i]; object.model == model::kJumboCactuar) {
            encounters.cactus = i;
            encounters.cactus_home = object.position();
            object.shown = false;
        }
    }
}

bool meets_cactus(State& state, Runtime& runtime) {
    constexpr std::int32_t kReach = 200;
    Encounters& encounters = state.director.encounters;
    Instance* cactus = state.objects.at(encounters.cactus);
    if (cactus == nullptr) {
        return false;
    }
    const DirectorTuning& choices = runtime.data.tuning.director;
    if (++encounters.cactus_clock == choices.cactus_hidden_frames) {
        surface_cactus(state, runtime, *cactus);
    } else if (encounters.cactus_clock >= choices.cactus_hidden_frames + choices.cactus_standing_frames) {
        encounters.cactus_clock = 0;
        cactus->shown = false;
    }
    const gte::Vector d = cactus->position() - state.player.position;
    return cactus->shown && state.player.vehicle_class() == VehicleClass::kFoot &&
           std::max(magnitude(d.x), magnitude(d.z)) < kReach && d.x * d.x + d.z * d.z < kReach * kReach;
}

}  // namespace psx::world
