// Pairs the fields that a log holds with those that the State has today, by name. Fields that the State has gained
// since are left out of the comparison.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "world/sim/director/state.hpp"

namespace psx::golden {

class StoredFields {
public:
    explicit StoredFields(const std::vector<std::string>& stored_names);

    /// Stored fields that the State no longer has.
    const std::vector<std::string>& lost() const { return lost_; }
    std::size_t gained() const { return gained_; }
    /// Whether the log was stored by release 0.1.0, before the world's rules were corrected to follow the decompiled
    /// game.
    bool predates_corrections() const { return predates_corrections_; }

    /// The state's values in the stored order. A lost field has its stored value. They last until the next call.
    std::span<const std::int64_t> values_of(const world::State& state, std::span<const std::int64_t> stored);

    /// The reverse: `state` with the stored values in place of its own.
    world::State overlaid(world::State state, std::span<const std::int64_t> stored) const;

private:
    /// For each stored field, its place in the State.
    std::vector<std::optional<std::size_t>> places_;
    std::vector<std::string> lost_;
    std::size_t gained_ = 0;
    bool predates_corrections_ = false;
    std::vector<std::int64_t> present_, ordered_;
};

}  // namespace psx::golden
