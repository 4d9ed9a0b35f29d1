// Checks and updates a golden set, several members at a time. Every member's inputs are read before any member runs.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "golden/sets/member_runner.hpp"

namespace psx::golden {

struct SetOptions {
    /// How many members run at a time. With 0, one runs on each core.
    unsigned jobs = 0;
    gpu::Options gpu;
    /// Those that a scenario may name.
    std::span<const runtime::NamedStart> places;
    /// Called once, and only if a member needs the game.
    std::function<const game::Game&()> open_game;
    /// Told of each member's bad input as soon as it is found.
    std::function<void(const std::string&)> on_bad_input;
};

/// A member's bad input is its verdict, and the others still run. Each failure leaves its evidence under `out`, and its
/// pictures are not kept in memory. `report` is called for one verdict at a time, in the order of the members.
std::vector<Verdict> check_set(const GoldenSet& set, const SetOptions& options, const std::filesystem::path& out,
                               const std::function<void(const Verdict&)>& report);

struct Update {
    enum class Kind : std::uint8_t {
        kUnchanged,
        kAdded,
        kChanged,
        /// It fails for a reason that golden data has no part in, such as an `expect` line.
        kStillFailing,
    };

    std::string name;
    Kind kind = Kind::kUnchanged;
    /// What was different, or is still wrong.
    std::vector<std::string> details;
};

/// Stores anew each member that does not pass as it is, and leaves the files of the others alone. If it throws
/// files::InputError, or the program is stopped, the set is as it was. Damaged golden data is replaced, but data that a
/// newer release stored is bad input.
std::vector<Update> update_set(const GoldenSet& set, const SetOptions& options);

}  // namespace psx::golden
