#include "world/sim/encounters/encounters.hpp"

#include "world/sim/core/reporting.hpp"

namespace psx::world {
namespace {

constexpr std::size_t kScenesPerSet = 8;

/// Which of a set's scenes a draw picks. The last two are the rare ones.
constexpr std::size_t pick_formation(std::int32_t draw) {
    constexpr std::array<std::uint8_t, kScenesPerSet> kWeights = {37, 37, 37, 37, 36, 36, 24, 12};
    std::size_t formation = 0;
    while (draw > kWeights[formation]) {
        draw -= kWeights[formation++];
    }
    return formation;
}

std::optional<std::uint16_t> roll_in_set(Encounters& encounters, Generator generator_a, Generator generator_b,
                                         const EncounterInputs& inputs, std::size_t set) {
    const GameData& data = inputs.data;
    // The late tables serve the last stage of the story. The game starts the two of them at different sets.
    constexpr std::size_t kFirstLateRate = 81, kFirstLateScenes = 80;
    constexpr std::uint8_t kLateStage = 4;
    encounters.danger = static_cast<std::uint8_t>(encounters.danger + (inputs.player.moved >> 3));
    const bool late = (inputs.save.stage & kStageBits) == kLateStage;
    const std::uint8_t rate = late && set >= kFirstLateRate
                                  ? read_u8(data.section(Section::kLateEncounterRates), set - kFirstLateRate)
                                  : read_u8(data.section(Section::kEncounterRates), set);
    if (generator_a.next() >= encounters.danger + rate) {
        return std::nullopt;
    }
    const bool late_scenes = late && set >= kFirstLateScenes;
    const Section section = late_scenes ? Section::kLateEncounterScenes : Section::kEncounterScenes;
    const std::size_t first = 2 * kScenesPerSet * (late_scenes ? set - kFirstLateScenes : set);
    if (!holds(data.section(section), first, 2 * kScenesPerSet)) {
        section_reporter(inputs.reporter, section).warn(first, "an encounter set's battles are missing");
        return std::nullopt;
    }
    const auto pick = [&] { return read_u16(data.section(section), first + 2 * pick_formation(generator_b.next())); };
    encounters.danger = 0;
    const std::uint16_t scene = pick();
    return scene != inputs.last_scene ? scene : pick();
}

}  // namespace

std::optional<std::uint16_t> roll_encounter(Encounters& encounters, Generator generator_a, Generator generator_b,
                                            const EncounterInputs& inputs) {
    const GameData& data = inputs.data;
    constexpr std::uint16_t kFullMeter = 256, kMeterRate = 16, kHalvedMeterRate = 4;
    const Player& player = inputs.player;
    const std::uint8_t abilities = inputs.save.party_abilities;
    if ((abilities & kNoEncounters) != 0 || player.vehicle_class() != VehicleClass::kFoot || player.moved == 0 ||
        player.ground.type == ground::kRailway || player.ground.type == ground::kRoad) {
        return std::nullopt;
    }
    const std::uint8_t region = read_u8(data.section(Section::kRegions), player.position.square().segment());
    const Bytes sets = data.section(Section::kEncounterSets);
    const std::size_t end = std::min<std::size_t>(read_u32(sets, 0), sets.size());
    std::uint16_t& meter = encounters.meter;
    // After the end offset, each record is a region, a ground type, and the number of a set of battles.
    for (std::size_t at = 4; at + 4 <= end; at += 4) {
        if (sets[at] != region || sets[at + 1] != player.ground.type) {
            continue;
        }
        meter =
            static_cast<std::uint16_t>(meter + ((abilities & kHalfEncounters) != 0 ? kHalvedMeterRate : kMeterRate));
        if (meter <= kFullMeter) {
            continue;
        }
        meter = 0;
        if (const std::optional<std::uint16_t> scene =
                roll_in_set(encounters, generator_a, generator_b, inputs, read_u16(sets, at + 2))) {
            return scene;
        }
    }
    return std::nullopt;
}

}  // namespace psx::world
