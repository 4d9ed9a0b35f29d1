// What is wrong with some scripts, taken together with the world that they are meant for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/game/game_files.hpp"
#include "tools/script/check.hpp"
#include "tools/script/script_file.hpp"

namespace psx::script {

/// As much as the user has named of the world.
struct Surroundings {
    std::optional<WmsetFile> wmset;
    /// The whole game that `wmset` is from.
    std::optional<game::GameFiles> game;
};

struct PlacedProblem {
    /// Such as "line 3, column 5". May be empty.
    std::string place;
    std::string cause;
    Problem::Kind kind = Problem::Kind::kFault;
};

/// Finds the faults of the scripts themselves, and text that is too large for its window. Given a wmset file, it also
/// finds numbers that the file lacks and scripts that would be dropped; given a game, entrances with no trigger.
std::vector<PlacedProblem> find_problems(const ScriptFile& file, RuleSet rules, const Surroundings& surroundings);

}  // namespace psx::script
