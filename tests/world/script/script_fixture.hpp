// Script sections written as their bytes, and a world with no terrain to run them on.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "world/sim/director/parts.hpp"
#include "world/sim/script/scripts.hpp"
#include "world/sim/windows/windows.hpp"

namespace psx::world {

using Code = std::vector<std::uint8_t>;

/// Each word is an opcode's low byte in hexadecimal, then `:arg` or `:low,high` in decimal. Four hexadecimal digits are
/// a whole opcode. A `/` starts the next entry of the table. This does not use the assembler, which it helps to test.
Code code_of(const std::string& words);

class ScriptFixture final : Reporter, ScriptObserver {
public:
    /// All is zero, but the player is on a trigger.
    explicit ScriptFixture(RuleSet rules = RuleSet::kRetail);

    void load(Section section, Code code);
    ScriptContext context() { return script_context(state, data, *this, emitted, this); }

    /// These give "none", "field N" or "battle N".
    std::string events();
    std::string events(const std::string& words);
    std::string entrance(const std::string& words);
    /// The result, and the offset of the list that ran: "field 2 @28".
    std::string located(const std::string& result) const;

    /// Whether one condition is true, by an `if` that both rule sets read alike.
    bool test(const std::string& condition);
    /// Runs actions as a global event.
    std::string act(const std::string& actions) { return events("01 04 " + actions + " 05 16"); }

    /// What a frame does around the global events: the pad before, the windows after.
    std::string frame(std::uint16_t buttons = 0);

    /// A visible object, at an offset east and south of the player.
    std::int8_t put(std::uint8_t model, int east, int south);
    bool bit(int number) const { return (state.save.world.bits[number / 8] >> number % 8 & 1) != 0; }

    GameData data;
    State state;
    Events emitted;
    std::vector<Diagnostic> diagnostics;
    std::size_t steps = 0, evaluations = 0;

private:
    void report(const Diagnostic& diagnostic) override { diagnostics.push_back(diagnostic); }
    void started(std::size_t /*script*/, std::uint32_t /*offset*/) override {}
    void scanned(std::uint32_t offset, Instruction instruction, ScanMode from, Transition to,
                 ConditionResult result) override;
    void ran(std::uint32_t /*offset*/, Instruction /*instruction*/) override { ++steps; }

    std::array<Code, kWmsetSections> sections_;
    std::uint32_t list_ = 0;
};

}  // namespace psx::world
