#pragma once

#include <cstdint>

#include "world/sim/script/transitions.hpp"
#include "world/sim/state/runtime.hpp"

namespace psx::world {

struct Verdict {
    bool holds = false;
    /// The world's side of the comparison, and for some conditions a second number that decided it.
    std::int32_t seen = 0, detail = 0;
};

/// Is told of every step, for `script trace`.
class ScriptObserver {
public:
    virtual void started(std::size_t script, std::uint32_t offset) = 0;
    /// `verdict` counts if the transition is an evaluation.
    virtual void walked(std::uint32_t offset, Instruction instruction, WalkMode from, Transition to,
                        Verdict verdict) = 0;
    virtual void ran(std::uint32_t offset, Instruction instruction) = 0;

protected:
    ~ScriptObserver() = default;
};

/// What scripts read and change.
struct Machine {
    State& state;
    const GameData& data;
    Reporter& reporter;
    Events& events;
    ScriptObserver* observer = nullptr;

    static Machine of(State& state, Runtime& runtime) {
        return {state, runtime.data, runtime.reporter, runtime.events};
    }

    const Rules& rules() const { return rules_of(state.director.rules); }
    PartReporter on(Section section) const { return {reporter, GameFile::kWmset, static_cast<std::int32_t>(section)}; }
};

/// A script's bit number is a signed byte of which the game uses too few bits, so every number names one of the 64.
constexpr std::size_t saved_bit_index(std::uint8_t number) {
    return (static_cast<std::int8_t>(number) > 31 ? 32 : 0) + (number & 31);
}

constexpr bool saved_bit(const WorldBlock& block, std::uint8_t number) {
    const std::size_t index = saved_bit_index(number);
    return (block.bits[index / 8] >> index % 8 & 1) != 0;
}

constexpr void set_saved_bit(WorldBlock& block, std::uint8_t number, bool value) {
    const std::size_t index = saved_bit_index(number);
    std::uint8_t& byte = block.bits[index / 8];
    byte = static_cast<std::uint8_t>((byte & ~(1 << index % 8)) | (value ? 1 : 0) << index % 8);
}

}  // namespace psx::world
