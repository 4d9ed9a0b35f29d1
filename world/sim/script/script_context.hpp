// All that a script can read or change.
#pragma once

#include <cstdint>

#include "world/data/game_data.hpp"
#include "world/data/save_data.hpp"
#include "world/sim/core/battle_result.hpp"
#include "world/sim/core/events.hpp"
#include "world/sim/core/pad.hpp"
#include "world/sim/core/random.hpp"
#include "world/sim/core/reporting.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/script/control_flow.hpp"
#include "world/sim/script/saved_bits.hpp"
#include "world/sim/vehicles/player.hpp"
#include "world/sim/windows/windows_state.hpp"

namespace psx::world {

struct ConditionResult {
    bool holds = false;
    /// For `script trace`: the value that the condition found in the world, and for some conditions a second number
    /// that took part in the decision.
    std::int32_t seen = 0, detail = 0;
};

/// Is told of every step that a script takes, for `script trace`.
class ScriptObserver {
public:
    virtual void started(std::size_t script, std::uint32_t offset) = 0;
    /// An instruction was met in the search for a list of actions. `result` counts if the instruction was evaluated.
    virtual void scanned(std::uint32_t offset, Instruction instruction, ScanMode from, Transition to,
                         ConditionResult result) = 0;
    /// An instruction of the list was run.
    virtual void ran(std::uint32_t offset, Instruction instruction) = 0;

protected:
    ~ScriptObserver() = default;
};

/// References into the world's state. The director's script_context() fills this in.
struct ScriptContext {
    // Scripts only read these.
    const GameData& data;
    const Rules& rules;
    const Player& player;
    const Objects& objects;
    const Position& camera_focus;
    std::uint16_t last_scene = 0;
    BattleResult battle_result = BattleResult::kNoBattle;

    // Scripts change these.
    SaveData& save;
    WindowsState& windows;
    TravelState& context;
    Input& input;
    Generator generator_a;
    /// The answer that the last FF29 read, or -1.
    std::int8_t& last_answer;
    Events& events;

    Reporter& reporter;
    ScriptObserver* observer = nullptr;

    PartReporter on(Section section) const { return section_reporter(reporter, section); }
};

}  // namespace psx::world
