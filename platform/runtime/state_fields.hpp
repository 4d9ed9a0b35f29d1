// A world's state as a flat list of named numbers, such as objects.table[3].x.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "world/sim/director/state.hpp"

namespace psx::runtime {

std::string field_name(const world::FieldPath* path);

/// In the order of the canonical serialization.
const std::vector<std::string>& state_field_names();
/// Replaces `values`, in the same order.
void state_field_values(const world::State& state, std::vector<std::int64_t>& values);

/// Of the canonical serialization.
std::uint64_t state_hash(const world::State& state);

}  // namespace psx::runtime
