// The cards that stand in for fields, battles, the menu and the title screen.
#pragma once

#include <cstdint>

#include "world/data/field_choices.hpp"
#include "world/sim/state/runtime.hpp"

namespace psx::world {

struct CardLine {
    enum class Verb : std::uint8_t {
        kLeaveField,
        kSetStory,  ///< with left and right
        kWin,
        kEscape,
        kLose,
        kResume,
        kSaveAndReload,
        kReload,
    };

    Verb verb = Verb::kLeaveField;
    /// For kLeaveField, if the files say how.
    const FieldChoice* way_out = nullptr;
};
using CardLines = FixedList<CardLine, 6>;

/// Never empty.
CardLines card_lines(const State& state, const GameData& data);

/// One frame of a card: up and down choose a line, and Cross takes it.
void step_card(State& state, Runtime& runtime);

}  // namespace psx::world
