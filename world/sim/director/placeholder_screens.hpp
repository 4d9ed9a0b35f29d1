// The world map is all that we have of the game. A placeholder screen stands in for each field, battle, menu and title
// screen: a list of options, each of which leads back into the world. [ours]
#pragma once

#include <cstdint>

#include "world/data/field_choices.hpp"
#include "world/sim/director/runtime.hpp"

namespace psx::world {

struct PlaceholderOption {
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
    /// For kLeaveField: how the party leaves, if the world's files say.
    const FieldChoice* way_out = nullptr;
};
using PlaceholderOptions = FixedList<PlaceholderOption, 6>;

/// The options of the screen that is up. There is always at least one.
PlaceholderOptions placeholder_options(const State& state, const GameData& data);

/// One frame of the screen: Up and Down choose an option, and Cross takes the option.
void step_placeholder(State& state, Runtime& runtime);

}  // namespace psx::world
