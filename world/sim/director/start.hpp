#pragma once

#include <cstdint>

#include "world/data/position.hpp"
#include "world/data/rule_set.hpp"
#include "world/data/save_data.hpp"
#include "world/sim/core/battle_result.hpp"

namespace psx::world {

/// The first byte of a Transfer, on the way in and on the way out. [decomp: func_800987D8]
enum class EntryMode : std::uint8_t { kFromField = 0, kFromBattle = 2, kFromMenu = 4, kLoaded = 6 };
enum class ExitMode : std::uint8_t { kToField = 1, kToBattle = 3, kToMenu = 5 };

/// The landing point that means "where the save says". [decomp: InitPlayerPosition]
inline constexpr std::uint8_t kSavedPlace = 62;

/// All that a run depends on, besides its pads and the game's files.
struct Start {
    SaveData save;
    EntryMode mode = EntryMode::kLoaded;
    /// A vehicle code, or kNone for the vehicle in the save.
    std::uint8_t vehicle = kNone;
    /// From a field: a record of wmset section 8, or the number of a ride (see RideRequest).
    std::uint8_t landing = kSavedPlace;
    /// From a field, with a train, boat or car: the entrance that a scripted ride ends at.
    std::uint8_t destination = kNone;
    /// Start at `position`, on the floor nearest to its altitude, with the camera behind `heading`. [ours]
    bool placed = false;
    Position position;
    Angle heading;

    RuleSet rules = RuleSet::kRetail;
    /// The seeds of generators A and B.
    std::uint8_t seed_a = 0, seed_b = 0;
    /// Whether there are random battles. Scripts start their battles either way.
    bool encounters = true;
    /// The last battle, for scripts to test.
    std::uint16_t last_scene = 0;
    BattleResult battle_result = BattleResult::kNoBattle;

    static constexpr void visit(auto& self, auto&& field) {
        field("save", self.save);
        field("mode", self.mode);
        field("vehicle", self.vehicle);
        field("landing", self.landing);
        field("destination", self.destination);
        field("placed", self.placed);
        field("position", self.position);
        field("heading", self.heading);
        field("rules", self.rules);
        field("seed_a", self.seed_a);
        field("seed_b", self.seed_b);
        field("encounters", self.encounters);
        field("last_scene", self.last_scene);
        field("battle_result", self.battle_result);
    }
};

}  // namespace psx::world
