// Finds the faults of a script section without running it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/script/vocabulary.hpp"

namespace psx::script {

/// In one section. The game's largest section has 92 scripts.
inline constexpr std::size_t kMaxCheckedScripts = 4096;

struct Problem {
    enum class Kind : std::uint8_t {
        kFault,
        /// A script that is valid, but can never run.
        kHidden,
        /// Not a fault of the script: the section is too large to be checked completely.
        kBeyondLimit,
    };

    std::uint32_t offset = 0;
    std::string cause;
    Kind kind = Kind::kFault;

    auto operator<=>(const Problem&) const = default;
};

/// How many of each the rest of the wmset file has, where that is known.
struct Counts {
    std::optional<std::size_t> texts, spawn_places, rigid_models;
};

/// In order of offset.
std::vector<Problem> check(world::Bytes bytes, Section section, RuleSet rules, const Counts& counts = {});

/// The part of check() that finds the scripts that can never run a list, because an earlier script always runs.
std::vector<Problem> find_hidden_scripts(world::Bytes bytes, Section section, RuleSet rules);

/// An assembled section replaces the whole of the old section. Says so if it has fewer scripts, and is otherwise empty.
std::string dropped_scripts(world::Bytes old_bytes, world::Bytes new_bytes, Section section);

}  // namespace psx::script
