// Checks and updates a golden set, several members at a time.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "golden/sets/member.hpp"
#include "golden/sets/verdict.hpp"

namespace psx::golden {

/// Runs `jobs` members at a time, or one on each core if that is 0. `report` is called for one verdict at a time, in
/// the order of the members. A member's bad input is its verdict, and the others still run.
std::vector<Verdict> check_set(const GoldenSet& set, const Machine& machine, unsigned jobs,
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
/// files::InputError, or the program is stopped, the set is as it was.
std::vector<Update> update_set(const GoldenSet& set, const Machine& machine, unsigned jobs);

}  // namespace psx::golden
