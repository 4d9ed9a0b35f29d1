#pragma once

#include <cstdint>

#include "world/sim/director/start.hpp"
#include "world/sim/draw_points/draw_point_state.hpp"
#include "world/sim/encounters/encounters_state.hpp"

namespace psx::world {

enum class Phase : std::uint8_t {
    kWorld,
    kPaused,
    kFadingToMenu,
    // From here on, a placeholder screen stands in for another part of the game.
    kField,
    kBattle,
    kMenu,
    kGameOver,
    kReset,
};

struct DirectorState {
    Phase phase = Phase::kWorld;
    /// Frames until the pad and the scripts count. A frame with no lock is called live.
    std::uint8_t lock = 0;
    /// Of the 31 levels of each color, how many this frame loses.
    std::uint8_t fade = 0;
    RuleSet rules = RuleSet::kRetail;
    /// Vertical blanks since the last load, plus its seed. The low byte seeds the generators whenever the world is
    /// entered again, as the console's count of vertical blanks does in the game.
    std::uint32_t uptime = 0;

    std::uint16_t last_scene = 0;
    BattleResult battle_result = BattleResult::kNoBattle;
    /// What a script's last FF29 read; -1 for no answer.
    std::int8_t last_answer = 0;
    Encounters encounters;
    DrawPointVisit draw_point;

    /// The field that the placeholder screen names, and the option under that screen's cursor.
    std::uint16_t entrance = 0;
    std::uint8_t choice = 0;
    /// The last place where the player was not on a trigger.
    Position outside;
    /// What a lost battle or a reset goes back to.
    Start checkpoint;

    constexpr bool live() const { return lock == 0; }
    /// If not, the picture is a placeholder screen.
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
