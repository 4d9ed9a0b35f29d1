// Finds the faults of a script section without running it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/script/vocabulary.hpp"

namespace psx::script {

struct Problem {
    std::uint32_t offset = 0;
    std::string cause;

    auto operator<=>(const Problem&) const = default;
};

/// How many of each the rest of the wmset file has, where that is known.
struct Counts {
    std::optional<std::size_t> texts, spawn_places, rigid_models;
};

/// In order of offset.
std::vector<Problem> check(world::Bytes bytes, Section section, RuleSet rules, const Counts& counts = {});

/// A part of that: the scripts that can never run a list, because an earlier one always comes first.
std::vector<Problem> find_hidden_scripts(world::Bytes bytes, Section section, RuleSet rules);

}  // namespace psx::script
