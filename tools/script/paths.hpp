// Every way in which the tests of a script can come out, found without running the script.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/script/vocabulary.hpp"

namespace psx::script {

/// One way through a script.
struct Path {
    std::vector<Instruction> passed, failed;
    bool runs_list = false;
    /// Where the list of actions starts, if the path runs a list.
    std::uint32_t list_offset = 0;
    /// No later script is looked at.
    bool final = false;
};

/// Follows the scripts of one section. All calls share a budget of steps, so no section can keep a caller busy for
/// long.
class PathFinder {
public:
    PathFinder(world::Bytes bytes, Section section, RuleSet rules)
        : bytes_(bytes), section_(section), rules_(world::rules_of(rules)) {}

    /// Empty for a script that is faulty or has too many paths.
    std::vector<Path> paths_from(std::uint32_t start);
    /// The offsets of the actions in the list that starts at `start`, with its jumps followed.
    std::vector<std::uint32_t> actions_from(std::uint32_t start);

    /// Takes steps from the budget, and returns false once the budget is used up.
    bool spend(std::size_t steps) { return (steps_left_ -= static_cast<std::int64_t>(steps)) >= 0; }
    bool exhausted() const { return steps_left_ < 0; }

private:
    bool list_leaves_world(std::uint32_t start);

    world::Bytes bytes_;
    Section section_;
    const world::Rules& rules_;
    /// Enough to compare each of kMaxCheckedScripts ordinary scripts with every earlier script.
    std::int64_t steps_left_ = 80'000'000;
};

}  // namespace psx::script
