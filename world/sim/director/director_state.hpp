#pragma once

#include <cstdint>

#include "world/sim/director/start.hpp"
#include "world/sim/objects/instance.hpp"

namespace psx::world {

enum class Phase : std::uint8_t {
    kWorld,
    kPaused,
    kFadingToMenu,
    // The cards that stand in for the rest of the game.
    kField,
    kBattle,
    kMenu,
    kGameOver,
    kReset,
};

struct Encounters {
    /// Fills with each moving frame; there is a roll when it is full.
    std::uint16_t meter = 0;
    /// Grows with each roll that fails.
    std::uint8_t danger = 0;
    /// The giant cactus: its object, the frames into its round of hiding and standing, and where it was spawned.
    std::int8_t cactus = kNoObject;
    std::uint16_t cactus_clock = 0;
    Position cactus_home;

    static constexpr void visit(auto& self, auto&& field) {
        field("meter", self.meter);
        field("danger", self.danger);
        field("cactus", self.cactus);
        field("cactus_clock", self.cactus_clock);
        field("cactus_home", self.cactus_home);
    }
};

struct DrawPointVisit {
    /// The point that the player is using, and the spells that it offers.
    std::uint8_t point = kNone, quantity = 0;
    /// Steps since the points last had a chance to refill.
    std::uint16_t steps = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("point", self.point);
        field("quantity", self.quantity);
        field("steps", self.steps);
    }
};

struct DirectorState {
    Phase phase = Phase::kWorld;
    /// Frames until input and scripts count.
    std::uint8_t lock = 0;
    /// Of the 31 levels of each color, how many this frame loses.
    std::uint8_t fade = 0;
    RuleSet rules = RuleSet::kRetail;
    /// Vertical blanks since the last load, plus its seed. Its low byte seeds the generators at each return.
    std::uint32_t uptime = 0;

    std::uint16_t last_scene = 0;
    BattleResult battle_result = BattleResult::kNoBattle;
    /// What a script's last FF29 read; -1 for no answer.
    std::int8_t last_answer = 0;
    Encounters encounters;
    DrawPointVisit draw_point;

    /// The field that the card names, and the card's cursor.
    std::uint16_t entrance = 0;
    std::uint8_t choice = 0;
    /// The last place where the player was not on a trigger.
    Position outside;
    /// What a lost battle or a reset goes back to.
    Start checkpoint;

    constexpr bool live() const { return lock == 0; }
    /// If not, the picture is a card on black.
    constexpr bool shows_world() const { return phase < Phase::kField; }

    static constexpr void visit(auto& self, auto&& field) {
        field("phase", self.phase);
        field("lock", self.lock);
        field("fade", self.fade);
        field("rules", self.rules);
        field("uptime", self.uptime);
        field("last_scene", self.last_scene);
        field("battle_result", self.battle_result);
        field("last_answer", self.last_answer);
        field("encounters", self.encounters);
        field("draw_point", self.draw_point);
        field("entrance", self.entrance);
        field("choice", self.choice);
        field("outside", self.outside);
        field("checkpoint", self.checkpoint);
    }
};

}  // namespace psx::world
